import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bioglean.document import Document
from bioglean.text.abbreviations import abbreviations


def defined(text):
    return {short: text[start:end] for short, (start, end) in abbreviations(Document("1", text)).items()}


@pytest.mark.parametrize(
    ("text", "short", "long"),
    [
        ("It blocks cyclooxygenase-2 (COX-2) in mice.", "COX-2", "cyclooxygenase-2"),
        ("Patients with systemic sclerosis (SS) came.", "SS", "systemic sclerosis"),
        ("We gave estradiol (E2; 5 mg) daily.", "E2", "estradiol"),
        ("It raised tumor necrosis factor alpha (TNF-α).", "TNF-α", "tumor necrosis factor alpha"),
        ("Rats had 1,2-dimethylhydrazine (DMH, 20 mg).", "DMH", "1,2-dimethylhydrazine"),
        ("A cisplatin-induced acute kidney injury [AKI] came.", "AKI", "acute kidney injury"),
        ("Those with type 2 diabetes mellitus (DM2) left.", "DM2", "type 2 diabetes mellitus"),
        ("The loss of PTEN (phosphatase and tensin homolog) is common.", "PTEN", "phosphatase and tensin homolog"),
        ("Two matrix metalloproteinases (MMPs) rose.", "MMPs", "matrix metalloproteinases"),
        ("A <i>novel</i> ﬁbroblast growth factor (FGF<sub>2</sub>) acts.", "FGF2", "ﬁbroblast growth factor"),
    ],
)
def test_a_definition_gives_its_long_form_in_the_untouched_text(text, short, long):
    assert defined(text) == {short: long}


@pytest.mark.parametrize(
    "text",
    [
        "The pain fell (p < 0.05) in nine (n = 9) people.",
        "It was given in the portal vein (i.v.) twice.",
        "They took acetylsalicylic acid (aspirin) daily.",
        "It is in the liver. Enzymes (LE) rose.",
        "A first finding (Fig. 1) is new.",
        "They waited for 2 long hours (2½) there.",
    ],
)
def test_other_brackets_define_nothing(text):
    assert defined(text) == {}


def test_the_first_definition_holds():
    assert defined("In atopic dermatitis (AD) and Alzheimer disease (AD).") == {"AD": "atopic dermatitis"}


@settings(derandomize=True, deadline=None)
@given(
    st.lists(
        st.sampled_from(["alpha beta", "AB", " (", ")", "[", "]", " ", ". ", "α", "İ", "2", "½", "<i>", "; ", "-"])
    )
)
def test_any_text_gives_spans_within_it(pieces):
    text = "".join(pieces)
    assert all(0 <= start < end <= len(text) for start, end in abbreviations(Document("1", text)).values())
