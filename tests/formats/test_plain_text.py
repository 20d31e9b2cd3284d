import pytest

import bioglean
from bioglean.text.sentences import split_sentences

BODY, LEGEND = "Aspirin inhibits COX-1.", "Figure 1 shows, as Lee (2001) did, that imatinib inhibits ABL."


def mined(tmp_path, text):
    (tmp_path / "paper.txt").write_bytes(text.encode())
    (document,) = bioglean.read(tmp_path / "paper.txt")
    assert document.text == text
    return [text[sentence.start : sentence.end] for sentence in split_sentences(document)]


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    "references",
    [
        "References\n1. Vane JR. Indomethacin inhibits\nCOX-2. Nature. 1971;231:232.\n2. Li B. EGFR. Cell. 1996;2:5.",
        "5. LITERATURE CITED\n\nVane JR (1971) Indomethacin inhibits COX-2.\n\nLi B (1996a) Gefitinib blocks EGFR.",
    ],
)
def test_the_reference_list_is_not_mined_but_what_follows_it_is(tmp_path, references, end):
    assert mined(tmp_path, f"{BODY}\n\n{references}\n\n{LEGEND}".replace("\n", end)) == [BODY, LEGEND]


def test_a_heading_above_prose_hides_nothing(tmp_path):
    prose = "They were sera of 2019.", "Others came in 2020."
    assert mined(tmp_path, "References\n\n" + "\n".join(prose)) == ["References", *prose]
