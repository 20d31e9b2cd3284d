import csv
from dataclasses import replace

import pytest

import bioglean
from bioglean.document import Argument, Document, Entity, Event, Relation, Trigger


@pytest.fixture
def table(tmp_path):
    def table(documents, format=None):
        bioglean.write(documents, tmp_path / "f.tsv", format)
        rows = csv.DictReader((tmp_path / "f.tsv").read_text("utf-8").splitlines(), delimiter="\t")
        return [{column: cell for column, cell in row.items() if cell} for row in rows]

    return table


def test_a_relation_has_its_sentence_mentions_and_readable_label(table, annotated):
    assert table([annotated])[0] == {
        **{"document": "d1", "label": "inhibits or downregulates", "type": "CPR:4", "score": "0.98", "model": "rel"},
        **{"head": "α-Lipoic acid", "head_type": "Chemical", "head_start": "2", "head_end": "15"},
        **{"tail": "NF-κB", "tail_type": "Gene", "tail_start": "25", "tail_end": "30"},
        **{"head_ids": "MESH:D008063", "tail_ids": "4790,5970"},
        **{"sentence": "😀 α-Lipoic acid inhibits NF-κB.", "sentence_start": "0", "sentence_end": "31"},
    }


def test_an_event_says_its_negation_and_what_it_takes(table, annotated):
    _, inner, outer = table([annotated])
    assert (inner["label"], inner["tail"], inner.keys() & {"head", "negation"}) == ("protein catabolism", "p53", set())
    assert [outer[column] for column in ("head", "label", "tail", "negation", "trigger", "sentence", "event")] == [
        *("IL-2", "no positive regulation of protein catabolism", "p53", "negated", "raise"),
        "IL-2 does not raise the degradation of p53.",
        "Positive_regulation[Negation](Theme: Protein_catabolism(Theme: p53), Cause: IL-2)",
    ]


def test_events_that_take_each_other_or_one_event_many_times_stay_short(table):
    def event(number):
        inner = f"E{(number + 1) % 60}"
        return Event(
            f"E{number}", "Regulation", Trigger(0, 1, "x"), (Argument("Theme", inner), Argument("Cause", inner))
        )

    rows = table([Document("d", "x", events=tuple(map(event, range(60))))])
    assert [row["event"].count("Regulation") for row in rows] == [6] * 60


def test_gads_label_is_not_called_an_association(table, read):
    (row,) = table(read("test.tsv", "@GENE$ is not seen in @DISEASE$.\t1\n"))
    assert (row["type"], row["label"]) == ("recorded", "was studied for a link, found or not, with")


@pytest.mark.parametrize("format", ["tsv", "pairs"])
@pytest.mark.parametrize("formula", ["=SUM(A1)", "+1+1", "-2+3", "@SUM(A1)", "\t=1"])
def test_a_formula_stays_text_in_every_cell(table, format, formula):
    entity = Entity("T1", formula, 0, len(formula), formula, (formula,))
    (row,) = table([Document(formula, formula, (entity,), (Relation(formula, "T1", "T1", model=formula),))], format)
    assert {cell for cell in row.values() if not cell.isdecimal()} == {"'" + formula.replace("\t", " ")}


def test_pairs_are_counted_by_database_id_or_else_by_text(table, annotated, caplog):
    chemical, gene, il2, p53 = annotated.entities
    synonym = Document(
        "d2",
        "ALA blocks NFKB (NFKB).",
        (
            replace(chemical, start=0, end=3, text="ALA"),
            replace(gene, start=11, end=15, text="NFKB"),
            replace(gene, id="T3", start=17, end=21, text="NFKB"),
        ),
        (Relation("CPR:4", "T1", "T2", 0.99), Relation("CPR:4", "T1", "T3", 0.5)),
    )
    lower = replace(
        annotated, text=annotated.text.replace("IL", "il"), entities=(replace(il2, text="il-2"), p53), relations=()
    )
    affirmed = replace(lower, events=(lower.events[0], replace(lower.events[1], modifiers=())))
    rows = table([affirmed, annotated, synonym, lower], "pairs")
    assert [[row[c] for c in ("head", "label", "tail", "sentences", "documents", "best_score")] for row in rows] == [
        ["ALA", "inhibits or downregulates", "NFKB", "2", "2", "0.99"],
        ["IL-2", "no positive regulation of protein catabolism", "p53", "2", "2", "0.6"],
        ["il-2", "positive regulation of protein catabolism", "p53", "1", "1", "0.6"],
    ]
    assert (rows[0]["best_document"], rows[0]["best_sentence"]) == ("d2", synonym.text)
    assert caplog.messages == ["writing pairs: left out, for want of a place: events that join no two entities (3)"]


def test_the_themes_of_a_binding_are_listed_and_pair_up(table, annotated):
    binding = Event("E1", "Binding", Trigger(47, 52, "raise"), (Argument("Theme", "T4"), Argument("Theme2", "T3")))
    document = replace(annotated, relations=(), events=(binding,))
    assert [(row["tail"], row["tail_start"]) for row in table([document])] == [("p53 | IL-2", "72 | 33")]
    assert [(row["head"], row["label"], row["tail"]) for row in table([document], "pairs")] == [
        ("IL-2", "binding", "p53")
    ]
