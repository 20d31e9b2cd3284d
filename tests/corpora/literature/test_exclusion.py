import pytest

from bioglean.corpora.exclusion import Exclusion, normalise

MASKED = "Carriers of the 3'@GENE$s variant had @DISEASE$ more often than their siblings."


def test_ids_of_every_corpus_are_understood():
    names = ["10064", "PMID-123", "PMC-456-04-Results", "gad-7"]
    assert Exclusion((name, "") for name in names).ids == {"PMID:10064", "PMID:123", "PMC:456"}


@pytest.mark.parametrize(
    ("text", "found"),
    [
        ("We saw this. CARRIERS of the 3'-APOEs variant had late-onset dementia more often than their siblings", True),
        ("Carriers of the 3'APOE variant had dementia more often than their siblings.", True),
        ("Non-smokers had dementia more often than their siblings.", False),
        ("More often than their siblings, carriers of the 3'APOE variant had dementia.", False),
        (f"Carriers of the 3'APOE variant had {'much else, ' * 20} more often than their siblings.", False),
    ],
)
def test_a_masked_sentence_matches_only_whole_and_in_order(text, found):
    assert Exclusion([("gad-1", MASKED)]).is_quoted_in(normalise(text)) is found


def test_an_abstract_is_recognised_without_its_id_or_title():
    body = " ".join(f"word{number}" for number in range(100))
    exclusion = Exclusion([("1", f"A title\n{body}")])
    assert exclusion.is_quoted_in(normalise(f"BACKGROUND: {body}"))
    assert not exclusion.is_quoted_in(normalise(body.replace("word50", "other")))


def test_a_sentence_of_little_but_masks_is_counted_and_matches_nothing(caplog):
    with caplog.at_level("INFO"):
        exclusion = Exclusion([("gad-1", "@GENE$ in @DISEASE$.")])
    assert not exclusion.is_quoted_in(normalise("We studied APOE in dementia."))
    assert "1 evaluation documents have no id" in caplog.text
