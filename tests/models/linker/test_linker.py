"""The shipped linker: on the demo's toy vocabularies, and on the real ones where there is a mirror."""

import re
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bioglean import corpora
from bioglean.corpora.vocabularies.fetch import build_vocabularies
from bioglean.document import Document, Entity
from bioglean.models.linker import candidates, species
from bioglean.models.linker.likeness import dice
from bioglean.models.linker.linker import Linker
from bioglean.models.linker.organisms import ORGANISM
from bioglean.models.linker.reading import Reading
from bioglean.models.linker.splitting import readings
from bioglean.paths import READY

TYPES = {"G": "GENE", "C": "CHEMICAL", "D": "DISEASE", "S": "SPECIES", "V": "VARIANT", "L": "CELL_LINE"}


def document(marked):
    """`{G:p53}` is a gene, and `{G:p53=7157}` one with a given id."""
    text, entities = "", []
    for at, piece in enumerate(re.split(r"\{(.:.*?)\}", marked)):
        if at % 2:
            type, (piece, *refs) = TYPES[piece[0]], piece[2:].split("=")
            entities.append(Entity(f"T{at}", type, len(text), len(text) + len(piece), piece, tuple(refs)))
        text += piece
    return Document("1", text, tuple(entities))


def linked(linker, marked):
    return linker.extract([document(marked)])[0].entities


def ids(linker, marked):
    return [" ".join(entity.refs) for entity in linked(linker, marked)]


@pytest.fixture(scope="module")
def toys(tmp_path_factory):
    folder = tmp_path_factory.mktemp("vocabularies") / "index"
    build_vocabularies(folder, Path(corpora.__file__).parent / "demo")
    return folder


@pytest.fixture(scope="module")
def toy(toys):
    return Linker.load(READY / "linker", vocabularies=toys)


@pytest.fixture(scope="module")
def real(mirror):
    return Linker.load(READY / "linker")


@pytest.mark.parametrize(
    ("text", "wanted"),
    [
        ("{G:JAK2} rose.", ["NCBIGene:3717"]),
        ("{G:JAK2} rose in mice.", ["NCBIGene:16452"]),
        ("{G:JAK2} rose in RAW 264.7 cells.", ["NCBIGene:16452"]),
        ("{G:JAK2} rose in xenografts in mice.", ["NCBIGene:3717"]),
        ("{G:JAK2} rose in zebrafish.", [""]),
        ("{G:JAK2} was found by a yeast two-hybrid screen.", ["NCBIGene:3717"]),
        ("{G:JAK2} rose after infection with Escherichia coli.", ["NCBIGene:3717"]),
        ("Human {G:p53} is like mouse {G:p53} and Drosophila {G:p53}.", ["NCBIGene:7157", "NCBIGene:22059", ""]),
        ("{G:Janus kinases} rose.", ["FPLX:JAK"]),
        ("{S:Patients} and {S:male Wistar rats} and {S:zorbs}.", ["NCBITaxon:9606", "NCBITaxon:10116", ""]),
        ("{V:C677T} ({V:rs1801133}) and {V:A/G}; {V:C677T}.", ["dbSNP:rs1801133"] * 2 + ["", "dbSNP:rs1801133"]),
        ("{V:V600E} or {V:p.Val600Glu}.", ["tmVar:p|SUB|V|600|E"] * 2),
        ("{D:Breast and ovarian cancer} in {L:HeLa}.", ["MESH:D001943 MESH:D010051", ""]),
        ("{D:Breast and ovarien cancer}.", ["MESH:D001943 MESH:D010051"]),
        ("{D:Hypertensions}, {D:schizofrenia}, {C:haloperidole}.", ["MESH:D006973", "MESH:D012559", "MESH:D006220"]),
        ("{G:JAK2} rose in β-cells of Sprague-Dawley animals.", ["NCBIGene:24514"]),
        ("{G:Janus kinases} rose in mice and zebrafish.", ["FPLX:JAK"]),
        ("{C:ASA} helps. We gave {C:acetylsalicylic acid} ({C:ASA}).", ["MESH:D001241"] * 3),
        ("The cardiac outflow marker type ({G:COMT}) rose.", [""]),
        ("{C:Zorbulone=LAB:1} ({C:ZBL}) and {C:aspirin=LAB:2}.", ["LAB:1", "LAB:1", "LAB:2"]),
        ("{G:p53=7157}, {G:p53} and mouse {G:p53}.", ["7157", "NCBIGene:7157", "NCBIGene:22059"]),
        ("{C:Celebrex=C105934} ({C:CLB}).", ["C105934", "MESH:D000068579"]),
        ("{G:COX<sub>2</sub>} and {C:--} and {D:" + "very " * 2000 + "}.", ["NCBIGene:5743", "", ""]),
    ],
    ids=lambda value: value[:40] if isinstance(value, str) else "",
)
def test_ids(toy, text, wanted):
    assert ids(toy, text) == wanted


@pytest.mark.parametrize(
    ("text", "wanted"),
    [
        ("{C:Acetylsalicylic acid}", "MESH:D001241"),
        ("{G:JAK2}", "NCBIGene:3717"),
        ("{D:heart failure} ({D:HF})", "MESH:D006333"),
        ("{G:p53}", None),  # too few letters
        ("{G:hJAK2}", None),  # trimmed
        ("{D:failure of the heart muscle}", None),
        ("{G:catechol-O-methyltransferase} ({G:COMT})", "NCBIGene:1312"),
        ("{G:Janus kinase 2} ({G:JAK})", None),  # the short form is the family's
    ],
)
def test_only_a_plain_name_needs_no_ranker(toy, text, wanted):
    toy.prepare()
    reading = Reading(document(text), toy._finders, toy._namer)
    (term,) = reading.terms
    answer = reading.settled(term)
    assert (answer and toy.index[term.type].id(*answer)) == wanted


def test_a_list_of_unknown_names_is_not_searched_part_by_part(toys):
    linker = Linker.load(READY / "linker", vocabularies=toys)
    assert ids(linker, "{C:zorbulone and zorbatinib}") == [""]
    assert [text for text, searched in linker._finders["CHEMICAL"]._found if searched] == ["zorbulone and zorbatinib"]


def test_a_document_is_linked_alike_in_any_batch_and_however_few_names_are_kept(toys, monkeypatch):
    texts = ["{D:schizofrenia} and {G:JAK2} in mice", "", "{D:Breast and ovarien cancer}, {D:schizofrenia}, {G:p53}"]
    documents = list(map(document, texts))
    together = Linker.load(READY / "linker", vocabularies=toys).extract(documents * 200)
    monkeypatch.setattr(candidates, "KEPT", 1)
    forgetful = Linker.load(READY / "linker", vocabularies=toys)
    assert together == [forgetful.extract([each])[0] for each in documents] * 200
    assert together[0].entities[0].refs == ("MESH:D012559",)
    assert len(forgetful._finders["DISEASE"]._found) == 1


WORDS = "Mice|rat|guinea|pigs|E.|coli|Cats|CAT|cat|baker's|yeast|Women|HeLa|3T3|NIH|Knock-out animals|Bacteria|İ|β|x|2"


@given(st.lists(st.sampled_from([*WORDS.split("|"), *" " * 12, *"-(_"]), max_size=12).map("".join))
def test_one_pass_finds_where_each_cue_of_a_species_starts(text):
    for pattern in (ORGANISM, species._CELL, species._GERMS):
        found = species._matches(pattern, text, species._starts(text))
        assert [match.span() for match in found] == [match.span() for match in pattern.finditer(text)]


def test_dice_counts_shared_3_grams():
    assert [dice("cancer", other) for other in ("cancer", "dancer", "gut", "")] == [1, 2 / 3, 0, 0]
    assert dice("aaaaaa", "aaa") == 2 / 3


def test_names_and_versions_are_given(toy):
    (found,) = toy.extract([document("{D:breast and ovarian cancer}, {G:it=5743}, {C:that=X:1}, {S:patients}")])
    assert [each.name for each in found.entities] == ["Breast cancer | Ovarian cancer", "PTGS2", None, "Homo sapiens"]
    assert list(found.metadata["vocabularies"]) == ["MeSH", "NCBIGene", "FamPlex"]


def test_the_users_names_come_first(toys, tmp_path):
    (tmp_path / "ours.csv").write_text("name,id\naspirin,LAB:1\nzorbulin 2,5743\nZ-17,MESH:D007052\n")
    linker = Linker.load(READY / "linker", vocabularies=toys, names=[tmp_path / "ours.csv"])
    (found,) = linker.extract([document("{C:Aspirin}, {G:zorbulin-2} ({G:ZB2}), {C:Z17}, {C:aspirin=X:1}")])
    assert [(*each.refs, each.name) for each in found.entities] == [
        ("LAB:1", "aspirin"),
        *[("5743", "zorbulin 2")] * 2,
        ("MESH:D007052", "Ibuprofen"),
        ("X:1", None),
    ]
    assert "ours.csv" in found.metadata["vocabularies"]


def test_a_documents_own_definition_comes_before_the_users_abbreviation(toys, tmp_path):
    (tmp_path / "ours.csv").write_text("name,id\nHF,LAB:1\n")
    linker = Linker.load(READY / "linker", vocabularies=toys, names=[tmp_path / "ours.csv"])
    assert ids(linker, "In heart failure ({D:HF}).") + ids(linker, "In {D:HF}.") == ["MESH:D006333", "LAB:1"]


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("BRCA1/2", ("BRCA1", "BRCA2")),
        ("CYP2C9/2C19", ("CYP2C9", "CYP2C19")),
        ("MMP-2, -3 and -9", ("MMP-2", "MMP-3", "MMP-9")),
        ("5-HT1A/1B receptors", ("5-HT1A receptors", "5-HT1B receptors")),
        ("IKKα/β", ("IKKα", "IKKβ")),
        ("IL-4/IL-13", ("IL-4", "IL-13")),
        ("cancer of the ureter or bladder", ("cancer of the ureter", "cancer of the bladder")),
    ],
)
def test_a_list_is_split(text, names):
    assert readings(text, "GENE")[0] == names


@pytest.mark.parametrize(
    ("mentions", "name"),
    [
        ("G:COX-2|G:Cox2|G:cyclooxygenase-2", "PTGS2"),
        ("G:COX-1|G:COX1", "PTGS1"),
        ("G:NF-κB|G:NF-kappaB", "NFkappaB"),
        ("G:AKT|G:p-Akt", "AKT"),
        ("G:ERK1/2", "MAPK3 | MAPK1"),
        ("G:BRCA1/2", "BRCA1 | BRCA2"),
        ("G:TNF-α", "TNF"),
        ("G:IL-1β|G:interleukin 1 beta", "IL1B"),
        ("G:5-HT2A receptor", "HTR2A"),
        ("C:adriamycin", "Doxorubicin"),
        ("C:sitagliptin", "Sitagliptin Phosphate"),
        ("D:kidney tumors", "Kidney Neoplasms"),
        ("D:autism spectrum disorders", "Autism Spectrum Disorder"),
        ("G:MEK", "MEK"),
        ("G:angiotensin-converting enzyme", "ACE"),
        ("C:statins", "Hydroxymethylglutaryl-CoA Reductase Inhibitors"),
        ("C:Na+|C:Na(+)", "Sodium"),
        ("D:type 2 diabetes|D:T2DM", "Diabetes Mellitus, Type 2"),
        ("D:breast and ovarian cancer", "Breast Neoplasms | Ovarian Neoplasms"),
        ("D:head and neck cancer", "Head and Neck Neoplasms"),
        ("C:zorbulatinib|C:N-formimino-zorbyl glutamic acid|G:IL-99|G:kinase|G:receptor|G:cyclooxygenase", None),
    ],
)
def test_real_names(real, mentions, name):
    assert {linked(real, f"Aspirin was tried against {{{each}}}.")[0].name for each in mentions.split("|")} == {name}
