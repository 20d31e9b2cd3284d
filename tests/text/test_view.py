import pytest
from hypothesis import given
from hypothesis import strategies as st

from bioglean.text.view import View, plain


@pytest.mark.parametrize(
    ("text", "seen"),
    [
        ("Geﬁtinib, suﬃcient eﬄux", "Gefitinib, sufficient efflux"),
        ("ima\xadtinib, cele\xad\ncoxib, AK\u200bT", "imatinib, celecoxib, AKT"),
        ("Done-\npezil and acetylcholin- \r\n  esterase", "Donepezil and acetylcholinesterase"),
        ("aspirin-\ninduced COX-\n2, TNF-\nalpha, c-\nfos", "aspirin-induced COX-2, TNF-alpha, c-fos"),
        ("pre-\nand post-synaptic", "pre- and post-synaptic"),
        ("anti-\nbody, an antibody; gene-\ndiet, a gene-diet", "antibody, an antibody; gene-diet, a gene-diet"),
        ("COX‐2 and H₂O₂", "COX-2 and H2O2"),
        ("5-HT<sub>2A</sub>, <I>BRAF</I>, Ca<sup>2+</sup>", "5-HT2A, BRAF, Ca2+"),
        ('<span class="x">IL</span>-1&beta; &amp; CO&lt;inf&gt;2&lt;/inf&gt;', "IL-1β & CO2"),
        ("<mml:math>\n <mml:msub>\n <mml:mi>H</mml:mi>\n <mml:mn>2</mml:mn>\n </mml:msub>\n</mml:math> is", "H2 is"),
        ("AKT [3] and BRAF[12, 14–16], or JAK2 [1],[2].", "AKT and BRAF, or JAK2."),
        ("in melanoma [1–5]—an example", "in melanoma—an example"),
        ("AKT³ and BRAF<sup>12,13</sup> bind COX-1⁷.", "AKT and BRAF bind COX-1."),
        ("<i>BRAF</i><sup>12</sup>-mutant, p53<sup>12</sup>, IL-10<sup>5</sup>", "BRAF-mutant, p53, IL-10"),
        ("AKT<sup>3</sup>/mTOR, AKT [3]/mTOR, TNF-α⁴, ERK1/2⁶, (EGFR)⁷", "AKT/mTOR, AKT/mTOR, TNF-α, ERK1/2, (EGFR)"),
        ("It binds EGFR.12,13 It is (rarely).4 So", "It binds EGFR. It is (rarely). So"),
        ("in tumours [1-15], COX-2 [4, 5] and in 2019 [8]", "in tumours, COX-2 and in 2019"),
        ("Ser<sup>62</sup>, <sup>682</sup>RRARS<sup>686</sup>, 1/10<sup>5</sup>", "Ser62, 682RRARS686, 1/105"),
        ("Wnt-\nsignalling; Wnt, signalling; geno-\ntype", "Wnt-signalling; Wnt, signalling; genotype"),
        ("Done-\npezil and Done-\npezil", "Donepezil and Donepezil"),
    ],
)
def test_typesetting_and_markup_are_undone(text, seen):
    assert plain(text) == seen


@pytest.mark.parametrize(
    "text",
    [
        "[3H]thymidine, [6]-gingerol, calix[4]arene, pyrazolo[1,5-a]pyridine, Ang-[1-7] and CI [0.2, 0.9]",
        "5 kg/m², 10⁵ cells, ³H, Ca²⁺ and χ² tests",
        "p<0.05 and n>3; a<b and b>c; R&D; <chem>",
        "5.5 Gy (Fig.2 Left)",
        "Ser⁴⁷³ and [Sar¹,Ile⁸]-AngII, [V⁴Q⁵]dDAVP, Tc⁹⁹ or vitamin B¹²",
        "PTH [1-34], GLP-1[7-36], Ang [1-7] and the genotype G3P[14] or P[8].",
        "47 [45-48] vs 62 years [54-68], 95% CI [9-155], over 28 [22, 33] months",
    ],
)
def test_what_only_looks_like_markup_or_a_citation_stays(text):
    assert plain(text) == text


@pytest.mark.parametrize("name", ["5-HT<sub>2A</sub>", "<sup>3</sup>H", "ﬂuoxetine", "Done-\npezil", "IL-1&beta;"])
def test_a_name_maps_back_to_its_whole_spelling(name):
    view = View(f"The <b>{name}</b> [1] did.")
    assert view.source(4, 4 + len(plain(name))) == (7, 7 + len(name))


WORDS = st.lists(st.sampled_from(["gefitinib", "inhibits", "efflux", "AKT", "of", "β2"]), min_size=1, max_size=8)


@given(WORDS, st.randoms())
def test_each_word_of_a_typeset_text_is_found_again_at_its_place(words, random):
    def typeset(word):
        cut = random.randrange(1, len(word))
        inside = random.choice(["", "\xad", "\xad\n", "\u200b", "<i></i>"])
        return (word[:cut] + inside + word[cut:]).replace("fi", "ﬁ").replace("ffl", "ﬄ").replace("β", "&beta;")

    text, places = "", []
    for word in map(typeset, words):
        places.append((len(text), len(text := text + word)))
        text += random.choice([" ", " [7] ", "[1-3] ", "</b> ", " <em>"])
    view = View(text)
    assert view.text.split() == words
    for word, place in zip(words, places, strict=True):
        start, end = map(view.seen, place)
        assert (view.text[start:end], view.source(start, end)) == (word, place)
