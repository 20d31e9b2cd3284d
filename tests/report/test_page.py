"""The page, from made-up records, read back as a browser would parse it."""

from dataclasses import replace

import pytest
from lxml import html

from bioglean.errors import BiogleanError
from bioglean.files import write_json
from bioglean.neural.manifest import write_manifest
from bioglean.report import tables
from bioglean.report.charts import line_chart
from bioglean.report.metrics import write_metrics
from bioglean.report.page import write_report
from bioglean.report.records import Example, write_scorings
from bioglean.report.settings import FOREIGN
from bioglean.scoring.counts import Counts, Score

CONFIG = {"preset": "cpu", "report": {"bootstrap_samples": 199}}
PROVENANCE = {"bioglean": "0.1.0", "code": "c0de"}
F1_40, F1_50, F1_80 = [(1, 0, 3)] * 3, [(1, 1, 1)] * 3, [(2, 0, 1)] * 3


@pytest.fixture
def page(tmp_path):
    def make(scorings, config=CONFIG, more_data=None, **inputs):
        write_scorings(tmp_path / "scores.json", scorings)
        write_report({"scores": [tmp_path / "scores.json"]} | inputs, config, tmp_path / "report.html", more_data)
        return html.fromstring((tmp_path / "report.html").read_bytes())

    return make


def table(page, title):
    """The rows of the first table under such a heading, each as its cells joined by bars."""
    found = page.xpath("//h3[starts-with(., $title)]/following-sibling::div[1]/table", title=title)[0]
    return ["|".join(cell.text_content() for cell in row) for row in found.iter("tr")]


def opening(page):
    return table(page, "Main results")[1:]


def test_a_stand_in_keeps_its_own_name_under_the_papers_system(page, scoring):
    report = page([scoring(F1_80, model="words+cse"), scoring(F1_50, model="scibert")])
    rows = table(report, "ChemProt beside")
    assert rows[0] == "|Ensemble SVM|SciBERT|BioBERT|GloVe|GloVe + ELMo|GloVe + CSE|GloVe + ELMo + CSE"
    assert (rows[1], rows[4]) == ("The paper (quoted)", "F1|–|75.03|76.46|57.78|70.76|62.81|70.77")
    assert rows[6] == "Model|quoted only|scibert|not run|not run|not run|not run|not run"
    assert rows[9] == "F1||50.00|||||"
    assert rows[11:] == ["Model||||||words+cse|", "P||||||100.00|", "R||||||66.67|", "F1||||||80.00|"]


def test_cse_is_tested_on_models_that_differ_by_nothing_else(page, scoring):
    scores = {
        "words": F1_50,
        "words+cse": F1_80,
        "context+words": F1_50,
        "words+context+cse": F1_40,
        "glove+cse": F1_80,
    }
    report = page([scoring(documents, model=model) for model, documents in scores.items()])
    assert table(report, "Does CSE help?")[1:] == [
        "relations|words+cse|words|+30.00|+30.00 to +30.00|0.010|better|+5.03",
        "relations|words+context+cse|context+words|-10.00|-10.00 to -10.00|0.010|worse|–",
    ]


def test_gad_opens_with_the_proposed_system_over_folds_beside_always_positive(page, scoring):
    runs = [("words+context+cse", 1, F1_40), ("words+context+cse", 2, F1_80)]
    runs += [(model, fold, f1) for model, f1 in (("always-positive", F1_50), ("svm", F1_80)) for fold in (1, 2)]
    assert opening(page([scoring(documents, "gad_names", model, fold=fold) for model, fold, documents in runs])) == [
        "GAD test split, mean of 2 folds",
        "given mentions|words+context+cse highest here: svm, 80.0; always-positive: 50.0|60.00"
        "|60.0 to 60.0|84.38 GloVe + ELMo + CSE|84.38 the paper"
        "|no only 2 of the 10 folds ran; the paper may have drawn other folds",
    ]


def test_the_version_with_most_data_opens_whatever_it_scores_and_the_plain_one_follows(page, scoring):
    runs = [("fast", "relations", F1_80), ("fast-with-dev", "relations", F1_50), ("fast", "end-to-end", F1_50)]
    runs += [("fast-with-dev", "end-to-end", F1_50), ("fast-with-dev", "end-to-end-0.8", F1_40)]
    more = {"chemprot": {"fast-with-dev": ["chemprot", "drugprot"], "tagger": ["drugprot", "biored", "bc5cdr"]}}
    tagged = scoring(F1_80, model="tagger", task="entities")
    report = page([tagged, *(scoring(f1, model=model, task=task) for model, task, f1 in runs)], more_data=more)
    quoted = "70.77 GloVe + ELMo + CSE|79.98 BioLinkBERT; BioBERT 76.46"
    assert opening(report)[1:] == [
        f"given mentions|fast-with-dev highest here: fast, 80.0|50.00|50.0 to 50.0|{quoted}"
        "|no ours also learnt from the dev split and DrugProt",
        f"|fast the plain version|80.00|80.0 to 80.0|{quoted}|yes",
        "bare text|fast-with-dev|50.00|50.0 to 50.0|–|69.0 an end-to-end system"
        "|no ours also learnt from the dev split, DrugProt and 2 more corpora",
    ]
    assert table(report, "End to end")[2].endswith("|50.0 to 50.0|100.00|25.00")
    assert "The model “fast-with-dev” also learnt from the dev split and DrugProt." in report.text_content()


def test_a_student_follows_its_teacher_whatever_it_scores_and_is_tested_against_it(page, scoring):
    runs = {"refine-joint": F1_50, "refine-student": F1_80}
    report = page([scoring(f1, "pc13", model, "events", "dev") for model, f1 in runs.items()])
    assert [row.split("|")[1:3] for row in opening(report)[1:]] == [
        ["refine-joint", "50.00"],
        ["refine-student the student of refine-joint", "80.00"],
    ]
    assert table(report, "PC13: students")[1:] == [
        "events|refine-student|refine-joint|+30.00|+30.00 to +30.00|0.010|better"
    ]


def test_a_model_that_its_test_score_chose_says_so(page, scoring):
    report = page([scoring(F1_50, "zoo", "emu"), scoring(F1_80, "zoo", "quokka")])
    assert opening(report)[1] == ("given mentions|quokka chosen by this score, as the highest of 2|80.00|80.0 to 80.0")


def test_relations_of_concepts(page, scoring):
    runs = {"concept-pairs": F1_80, "concepts": F1_50, "end-to-end": F1_40, "end-to-end-0.8": F1_40}
    scorings = [scoring(f1, "biored", "concepts", task) for task, f1 in runs.items()]
    scorings[1].score.by_type["B"] = Counts(1, 0, 0, 0)
    scorings[1].by_kind["DISEASE-GENE"] = Counts(4, 1, 2, 1)
    report = page(scorings)
    assert [row.split("|")[::2] for row in opening(report)[1:]] == [
        ["given concepts: pair", "80.00", "79.6 BioREx; PubMedBERT 74.4"],
        ["given concepts: pair and type", "46.15", "–"],
        ["bare text: pair and type", "40.00", "43.03 BioCreative VIII"],
    ]
    assert table(report, "Scores")[-1].startswith("bare text: pair and type, at a score of 0.8 or more|concepts|100.00")
    assert table(report, "Given concepts, by kind")[1:] == ["DISEASE-GENE|4|2|50.00|25.00|33.33"]
    assert report.xpath("//nav//a/text()") == report.xpath("//section/h2/text()")


def test_a_floor_with_one_seed_beside_a_model_with_two(page, scoring):
    runs = [("svm", 1, F1_50), ("words", 1, F1_40), ("words", 2, F1_80)]
    report = page([scoring(documents, model=model, seed=seed) for model, seed, documents in runs])
    assert table(report, "Every model")[1:] == [
        "svm|1|50.00|50.00|50.00|–|50.0 to 50.0",
        "words|2|100.00|45.83|60.00|28.28|60.0 to 60.0",
    ]
    assert report.xpath("//h3[starts-with(., 'Every')]/following-sibling::p[1]/text()") == [
        "Test split, mean of 2 seeds."
    ]


def event_scorings(scoring, corpus):
    runs = [("single-label", None, F1_40, 9), ("diffusion", 1, F1_50, 8), ("diffusion", 7, F1_80, 5)]
    return [
        scoring(documents, corpus, model, task, "dev", steps=steps, violations=violations)
        for model, steps, documents, violations in runs
        for task in ("triggers", "events", "events-task2")
    ]


def test_event_tables_and_tests(page, scoring):
    report = page(event_scorings(scoring, "ge11"))
    rows = table(report, "Events beside")
    assert rows[1] == "DeepEventMine|–|56.52|70.52|62.75|quoted only"
    assert rows[3] == "diffusion|1|57.59|58.01|57.80|50.00|50.00|50.00|–|50.0 to 50.0"
    assert rows[4] == "diffusion|2|57.61|58.01|57.81|not run"
    assert rows[-1] == "diffusion|7|–|–|–|66.67|100.00|80.00|–|80.0 to 80.0"
    assert table(report, "Do more steps")[1:] == [
        f"{task}|diffusion, 7 steps|diffusion, 1 step|+30.00|+30.00 to +30.00|0.010|better"
        for task in ("triggers", "events")
    ]
    assert table(report, "Do multi-label")[1].endswith("|single-label|+10.00|+10.00 to +10.00|0.010|better|+0.54")
    assert "diffusion, 1 step|8.0|42.0" in table(report, "Schema violations")


def test_each_version_of_refine_has_its_rows_and_says_what_it_learnt_from(page, scoring, tmp_path):
    folders = [tmp_path / run / "seed1" for run in ("ge11/refine", "ge11/refine-from-joint", "joint/refine-joint")]
    for folder in folders:
        write_manifest(folder, "events", encoder={"name": "lab/small-bert"}, provenance=PROVENANCE)
    runs = {"refine": F1_50, "refine-from-joint": F1_80, "refine-joint": F1_40}
    tasks = ("events", "modifications")
    ours = [scoring(f1, "ge11", model, task, "dev") for model, f1 in runs.items() for task in tasks]
    ours += [scoring(F1_40, c, "refine-joint", t, "dev") for c, t in (("ge11", "end-to-end"), ("pc13", "events"))]
    more = {"refine-from-joint": ["ge13", "pc13"], "refine-joint": ["ge13", "pc13", FOREIGN]}
    more_data = {"ge11": more, "pc13": {"refine-joint": ["ge13"]}}
    report = page(event_scorings(scoring, "ge11") + ours, more_data=more_data, event_models=folders)
    further, alone, joint, modifiers, *_, bare, _, pathways = opening(report)[1:]
    assert further.startswith("events, given entities|refine-from-joint encoder: lab/small-bert|80.00|")
    assert "|57.82 diffusion, with BioBERT|62.75 DeepEventMine|no ours also learnt from GE13 and PC13" in further
    assert alone.startswith("|refine the plain version|50.00|") and "|as far as is known" in alone
    assert joint.startswith("|refine-joint other corpora alone|40.00|")
    assert "ours learnt from GE13 and PC13, and not from GENIA11" in joint
    assert modifiers.startswith("negation and speculation|refine-from-joint|80.00|")
    assert bare.startswith("events, bare text|refine-joint|40.00|")
    assert pathways.endswith("|nothing to compare ours also learnt from GE13")
    assert "Encoder: lab/small-bert. Gold entities" in report.text_content()
    assert table(report, "Events from bare text")[1].startswith("refine-joint|1|100.00|25.00|40.00")
    assert table(report, "Do other corpora")[1].startswith("events|refine-from-joint|refine|+30.00")
    assert not any("refine" in row for row in table(report, "Schema violations"))  # it recorded none


@pytest.mark.parametrize(
    ("task", "title"), [("relations", "Every model"), ("events", "Events"), ("entities", "Entities")]
)
def test_unknown_models_and_corpora_get_rows_from_their_scorings_alone(page, scoring, tmp_path, task, title):
    runs = [("NA", F1_40), ("quokka", F1_80)]
    report = page([scoring(documents, "zoo", model, task, "held-out") for model, documents in runs])
    assert table(report, title)[1:] == [
        "NA|1|100.00|25.00|40.00|–|40.0 to 40.0",
        "quokka|1|100.00|66.67|80.00|–|80.0 to 80.0",
    ]
    assert "quokka; held-out split, one run" in report.text_content()
    assert "ncoder" not in report.text_content()
    write_metrics([tmp_path / "scores.json"], tmp_path / "metrics.tsv")
    assert (tmp_path / "metrics.tsv").read_text().splitlines()[1:] == [
        f"zoo\tNA\t{task}\theld-out\t\t1\t\t100.00\t25.00\t40.00",
        f"zoo\tquokka\t{task}\theld-out\t\t1\t\t100.00\t66.67\t80.00",
    ]


def test_an_unknown_model_stands_among_the_papers_and_does_not_take_the_lead(page, scoring):
    relations = [scoring(F1_80, model="quokka"), scoring(F1_40, model="fast")]
    report = page([*relations, *event_scorings(scoring, "ge11"), scoring(F1_80, "ge11", "quokka", "events", "dev")])
    assert table(report, "Every model")[2].startswith("quokka|1|100.00|66.67|80.00")
    assert table(report, "Events beside")[2] == "quokka|–|–|–|–|66.67|100.00|80.00|–|80.0 to 80.0"
    assert [row.split("|")[1].split()[0] for row in opening(report)[1::2]] == ["fast", "diffusion,"]


def test_scores_by_type_count_a_type_that_a_run_lacks_as_nothing(page, scoring):
    runs = [scoring(F1_50, seed=seed, fold=fold) for seed in (1, 2) for fold in (1, 2)]
    runs[0].score.by_type["B"] = Counts(gold=4, gold_match=4, answer=8, answer_match=4)
    assert table(page(runs), "Scores by type")[1:] == ["A|12|12|50.00|50.00|50.00", "B|2|4|12.50|25.00|16.67"]


def test_a_split_with_no_gold_and_no_predictions(page, scoring):
    empty = replace(scoring([]), score=Score({}, {"d0": Counts()}))
    report = page([empty])
    assert table(report, "Every model")[1] == "svm|1|0.00|0.00|0.00|–|0.0 to 0.0"
    assert table(report, "Scores by type")[1:] == []


def test_the_share_to_none_leaves_out_false_alarms_and_right_answers(page, scoring):
    runs = [
        scoring(F1_50, model="a", seed=1, confusion={"A": {"A": 50, "B": 1, "none": 1}, "none": {"A": 30}}),
        scoring(F1_50, model="a", seed=2, confusion={"A": {"none": 1}, "B": {"none": 1}}),
        scoring(F1_50, model="b", confusion={"A": {"A": 5}, "none": {"A": 2}}),
        scoring(F1_50, model="glove+elmo+cse", confusion={"A": {"B": 5}}),
    ]
    assert table(page(runs), "Errors on gold")[1:] == [
        "a|75.0|25.0|–",
        "b|–|–|–",
        "glove+elmo+cse|0.0|100.0|about 92 for GloVe + ELMo + CSE",
    ]


def test_systems_scored_on_different_documents_are_not_paired(page, scoring):
    with pytest.raises(BiogleanError, match=r"words\+cse and words were scored on different documents"):
        page([scoring(F1_50, model="words"), scoring(F1_50[:2], model="words+cse")])


def test_demo_scores_are_marked_and_never_meet_the_papers(page, scoring):
    relations = [scoring(F1_50, "demo-chemprot", model) for model in ("words", "words+cse")]
    report = page(relations + event_scorings(scoring, "demo-ge11"))
    assert "demo-chemprot, demo-ge11 are no benchmark" in report.find(".//h1").getnext().text_content()
    assert len(report.find_class("warning")) == 3
    for part in report.xpath("//section[contains(h2, 'demo-')]") + report.find_class("headlines"):
        assert b"quoted" not in html.tostring(part)
    assert table(report, "ChemProt beside")[-1] == "Model|quoted only" + "|not run" * 6


def test_timing_errors_and_corpus_tables(page, scoring, tmp_path):
    files = {
        "timing": {"device": "cpu", "threads": 2, "documents": 8, "pairs": 100, "seconds": {"words+cse": 4.0}},
        "coverage": {"test": {"candidates": 1500, "gold": 200, "reachable": 199}},
        "statistics": {
            "splits": {"train": {"documents": 1020, "relations": 7}, "test": {"documents": 8}},
            "sha256": "f",
        },
    }
    for kind, content in files.items():
        write_json(tmp_path / kind / "chemprot.json", content)
    confusion = {"A": {"A": 3, "B": 1, "none": 4}, "none": {"A": 2}}
    inputs = {kind: [tmp_path / kind / "chemprot.json"] for kind in files}
    report = page([scoring(F1_50, model="words+cse", confusion=confusion)], **inputs)
    assert table(report, "Time")[1:3] == [
        "words+cse|4.00|25|GloVe + CSE|86.53",
        "glove+elmo|not run||GloVe + ELMo|212.51",
    ]
    assert table(report, "Errors on gold")[1] == "words+cse|80.0|20.0"
    assert table(report, "Confusion")[1:] == ["A|3|1|4", "B|0|0|0", "none|2|0|–"]
    assert table(report, "Recall lost")[1] == "ChemProt|test|1,500|200|1|99.50"
    assert table(report, "Statistics of ChemProt") == ["|train|test", "documents|1,020|8", "relations|7|–"]


def test_users_text_stays_text_and_the_page_loads_nothing(page, scoring, tmp_path):
    markup = '<script src="x.js">$\\a$ & "α"<'
    folder = tmp_path / "chemprot" / markup / "seed1"
    write_manifest(folder, "bilstm", history=[{"epoch": 1, "loss": 0.5, "score": 50}], provenance=PROVENANCE)
    example = Example("wrong", markup, [(markup, ["head"]), (markup, [])], [markup], [markup])
    scorings = [scoring(F1_50, model=markup, examples=[example], confusion={markup: {markup: 1}})]
    report = page(scorings, CONFIG | {"note": markup}, relation_models=[folder])
    assert report.xpath("//script | //link | //@src") == []
    assert {link[0] for link in report.xpath("//@*[contains(name(), 'href')]")} == {"#"}
    assert report.xpath("//mark/text()") == [markup]
    assert markup in report.xpath("//svg//text/text()")


def test_the_same_results_give_the_same_page(page, scoring):
    first, second = (html.tostring(page(event_scorings(scoring, "ge11"))) for _ in range(2))
    assert b"<svg" in first
    assert first == second


def test_what_was_not_run_says_so(page, scoring):
    report = page([scoring(F1_50, "gad_names", fold=1)])
    assert [title.split()[0] for title in report.xpath("//section[h2='Not run']/h3/text()")] == [
        "ChemProt",
        "Triggers",
        "Events",
    ]
    assert table(report, "Triggers beside")[2] == "single-label|–|70.81|70.93|70.87|not run"
    assert "No model was run" in page([]).find(".//header").text_content()


def test_the_shared_argument_table_counts_once_a_run(page, scoring, tmp_path):
    folders = [tmp_path / "ge11" / model / f"seed{seed}" for model in ("diffusion", "single-label") for seed in (1, 2)]
    for folder in folders:
        for stage in ("triggers", "arguments"):
            write_manifest(folder / stage, stage, history=[{"epoch": 1, "loss": 1, "score": 2}], provenance=PROVENANCE)
    assert table(page(event_scorings(scoring, "ge11"), event_models=folders), "Trained models")[1:] == [
        "GENIA11|diffusion: triggers|2|0.1.0|c0de",
        "GENIA11|all event models: arguments|2|0.1.0|c0de",
        "GENIA11|single-label: triggers|2|0.1.0|c0de",
    ]


@pytest.mark.parametrize("plain", [[0, 70], [0, 0]])
def test_a_model_that_scored_no_epoch_has_no_curve_at_zero(page, scoring, tmp_path, monkeypatch, plain):
    drawn, scores = [], {"fast": plain, "fast-drugprot-with-dev": [0, 0]}
    monkeypatch.setattr(tables, "line_chart", lambda *parts: drawn.append(parts) or line_chart(*parts))
    folders = [tmp_path / "chemprot" / model / "seed1" for model in scores]
    for folder, own in zip(folders, scores.values(), strict=True):
        folder.mkdir(parents=True)
        history = [{"epoch": epoch, "loss": 0.5, "score": score} for epoch, score in enumerate(own, 1)]
        write_manifest(folder, "fast", history=history, provenance=PROVENANCE)
    page([scoring([(3, 1, 1)] * 4, model=model) for model in scores], relation_models=folders)
    [(_, panels, note)] = drawn
    assert list(panels["Training loss"].model.unique()) == list(scores)
    assert panels["Validation score"].values.tolist() == [["fast", 1, 0], ["fast", 2, 70]] * any(plain)
    assert "“fast-drugprot-with-dev” has no validation score" in note
    assert ("“fast” has no validation score" in note) != any(plain)


def test_pretraining(page, tmp_path):
    history = [{"epoch": 1, "loss": 1.4, "score": -2.0}, {"epoch": 2, "loss": 1.2, "score": -1.75}]
    write_manifest(tmp_path / "forward", "charlm", bits_per_character=1.75, history=history)
    write_json(tmp_path / "summary.json", {"records": {"demo": 3}, "dropped": {"duplicate id": 1}, "characters": 4000})
    report = page([], language_models=[tmp_path / "forward"], literature=[tmp_path])
    assert table(report, "Character language models")[1:] == ["forward|1.750"]
    assert table(report, "Pretraining text")[1:] == ["Lines from demo|3", "Characters|4,000", "Dropped: duplicate id|1"]


def test_mentions_and_ids_stand_beside_the_published_figures(page, scoring):
    def by_type(model, task, seed=1, **counts):
        return replace(scoring([], "bc5cdr", model, task, seed=seed), score=Score.from_documents({"d": counts}))

    report = page(
        [
            by_type("tagger", "entities", CHEMICAL=Counts(4, 4, 4, 4), DISEASE=Counts(4, 2, 4, 2)),
            by_type("linker", "ids", CHEMICAL=Counts(4, 2, 2, 2), DISEASE=Counts(4, 3, 4, 3)),
            by_type("linker", "ids", 2, CHEMICAL=Counts(4, 4, 4, 4), DISEASE=Counts(4, 3, 4, 3)),
            by_type("linker", "document-ids", DISEASE=Counts(2, 1, 2, 1)),
        ]
    )
    assert [row.partition("|BC5CDR|")[2] or row for row in table(report, "Mentions and ids")] == [
        "Measure|Corpus|Type|Model|Here|Published (quoted)",
        "all|tagger|75.00|scispaCy 84.28",
        "CHEMICAL|tagger|100.00|BioBERT 93.04",
        "DISEASE|tagger|50.00|BioBERT 86.37",
        "all|linker|75.00|–",
        "CHEMICAL|linker|75.00|BioSyn 96.6",
        "DISEASE|linker|75.00|BioSyn 93.5",
        "all|linker|50.00|–",
        "DISEASE|linker|50.00|BioCreative V's best 86.46",
    ]
    assert table(report, "Ids for given")[:2] == [
        "Type|Gold|Accuracy|Precision|Coverage",
        "CHEMICAL|4|75.00|100.00|75.00",
    ]
