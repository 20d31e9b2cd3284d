import pytest

from bioglean.formats.ids import canonical, current


@pytest.mark.parametrize(
    ("kind", "ref", "expected"),
    [
        ("CHEMICAL", "D001241", "MESH:D001241"),
        ("CHEMICAL", "mesh:d000077206", "MESH:D000077206"),
        ("DISEASE", " C535662", "MESH:C535662"),
        ("DISEASE", "OMIM_614379", "OMIM:614379"),
        ("GENE", "5742", "NCBIGene:5742"),
        ("GENE", "FPLX:AKT", "FPLX:AKT"),
        ("SPECIES", "9606", "NCBITaxon:9606"),
        ("VARIANT", "rs334", "dbSNP:rs334"),
        ("VARIANT", "RS#:334", "dbSNP:rs334"),
        ("VARIANT", "c|DEL|1181_1186+20|26", "tmVar:c|DEL|1181_1186+20|26"),
        ("CELL_LINE", "CVCL_6E24", "cellosaurus:6E24"),
        ("DRUG", "5742", "5742"),
    ],
)
def test_an_id_is_spelt_one_way_which_stays(kind, ref, expected):
    assert canonical(kind, ref) == canonical(kind, expected) == expected


@pytest.mark.parametrize("ref", ["", "-", "-1", "MESH:-1", "None"])
def test_a_mark_for_no_id_is_none(ref):
    assert canonical("GENE", ref) is None


def test_only_a_retired_id_has_another():
    assert [current(ref) for ref in ("MESH:C105934", "MESH:D001241", "X:C105934")] == [
        *("MESH:D000068579", "MESH:D001241", "X:C105934")
    ]
