"""What a curator expects of 25 sentences (model-written and model-labelled). No model may train on them."""

from pathlib import Path

import bioglean

SENTENCES = Path(__file__).parents[1] / "faults/sentences.tsv"
#: By row, what is stated of chemicals and proteins: a word of the head, the effect or else the type, and the tail.
EXPECTED = {
    2: ["celecoxib down cox-2"],
    10: [f"{a} down {b}" for a in ("ketoconazole", "itraconazole", "ritonavir") for b in ("cyp3a4", "p-glycoprotein")],
    11: ["gefitinib down egfr", "celecoxib down cox-2"],
    12: ["indomethacin down cox-1 and -2"],
    13: ["rifampicin up cyp3a4"],
    14: ["midazolam cpr:9 cyp3a4", "clarithromycin down cyp3a4"],
    15: ["tam up pxr"],
    16: ["csa down calcineurin"],
    17: [f"dexamethasone down {gene}" for gene in ("tnf-α", "il-1β", "nf-κb")],
    18: ["propranolol down β2-adrenoceptor", "17β-estradiol up erα"],
    19: ["rifampicin up cyp3a4", "quinidine down cyp2d6"],
    20: ["gefitinib down epidermal growth factor receptor"],
    21: ["ketoconazole down cyp3a4"],
    22: ["cetuximab down egfr", "osimertinib down egfr"],
    24: ["u0126 down erk"],
    25: ["lapatinib cpr:2 egfr", "lapatinib bind egfr", "lapatinib binding egfr"],
}


def stated_by(model):
    """benchmarks/accuracy.py counts with this, too."""
    texts = [line.partition("\t")[0] for line in SENTENCES.read_text("utf-8").splitlines()[1:]]
    table = bioglean.table(model.extract(texts)).astype("string").fillna("")
    kinds = ["CHEMICAL", "GENE"]
    stated = table[table.head_type.isin(kinds) & table.tail_type.isin(kinds)]
    stated = stated[(stated.negation == "") & (stated.speculation == "")]
    found = {row: set() for row in range(1, len(texts) + 1)}
    for each in stated.to_dict("records"):
        found[int(each["document"])].add(f"{each['head']} {each['effect'] or each['type']} {each['tail']}".lower())
    return stated, found, {row: said for row, said in found.items() if said != set(EXPECTED.get(row, ()))}


def test_at_least_22_read_as_expected():
    stated, found, wrong = stated_by(bioglean.load())
    assert len(found) == 25 and len(wrong) <= 3, wrong
    resolved = stated[stated.document.isin(["15", "16"])]
    assert set(resolved.head_name) == {"Tamoxifen", "Cyclosporine"}
