"""The figures that the two papers print. The report quotes them; nothing here is measured."""

from typing import NamedTuple


class Quoted(NamedTuple):
    precision: float
    recall: float
    f1: float


#: The relation paper's systems, in the order of its columns, by our model names.
RELATION_SYSTEMS = {
    "ensemble-svm": "Ensemble SVM",
    "scibert": "SciBERT",
    "biobert": "BioBERT",
    "glove": "GloVe",
    "glove+elmo": "GloVe + ELMo",
    "glove+cse": "GloVe + CSE",
    "glove+elmo+cse": "GloVe + ELMo + CSE",
}
PROPOSED = "glove+elmo+cse"
#: Other people's systems, which the papers quote and bioglean does not build.
QUOTED_ONLY = ("ensemble-svm", "DeepEventMine")
#: For a system of the paper, the model that swaps its downloaded embeddings for small local ones.
STAND_INS = {
    "glove": "words",
    "glove+elmo": "words+context",
    "glove+cse": "words+cse",
    "glove+elmo+cse": "words+context+cse",
}

#: The relation paper's table 2, by corpus and model.
RELATIONS = {
    "gad": {
        "ensemble-svm": Quoted(79.21, 89.25, 83.93),
        "scibert": Quoted(85.54, 80.61, 82.83),
        "biobert": Quoted(76.46, 87.65, 81.61),
        "glove": Quoted(77.31, 80.01, 78.59),
        "glove+elmo": Quoted(83.10, 85.43, 84.16),
        "glove+cse": Quoted(78.74, 87.43, 82.83),
        "glove+elmo+cse": Quoted(82.64, 86.36, 84.38),
    },
    "chemprot": {
        "scibert": Quoted(79.73, 70.85, 75.03),
        "biobert": Quoted(77.02, 75.90, 76.46),
        "glove": Quoted(58.13, 57.43, 57.78),
        "glove+elmo": Quoted(76.49, 65.82, 70.76),
        "glove+cse": Quoted(67.41, 58.79, 62.81),
        "glove+elmo+cse": Quoted(76.05, 66.17, 70.77),
    },
}
#: Its table 3: seconds for the test set.
SECONDS = {"chemprot": {"glove+elmo": 212.51, "glove+cse": 86.53, "glove+elmo+cse": 239.06, "biobert": 680.39}}
#: The percentage of its errors on positive pairs that were "none".
ERRORS_TO_NONE = {"chemprot": {"glove+elmo+cse": 92}}

EVENT_CORPUS = "ge11"
#: The event paper's tables 1 and 2, on that corpus's development set: by task, then by model and steps.
EVENTS: dict[str, dict[tuple[str, int | None], Quoted]] = {
    "triggers": {
        ("DeepEventMine", None): Quoted(recall=73.32, precision=68.72, f1=70.95),
        ("single-label", None): Quoted(recall=70.81, precision=70.93, f1=70.87),
        ("diffusion", 1): Quoted(recall=73.32, precision=69.59, f1=71.41),
        ("diffusion", 2): Quoted(recall=69.18, precision=72.20, f1=70.66),
        ("diffusion", 3): Quoted(recall=73.74, precision=68.12, f1=70.82),
        ("diffusion", 4): Quoted(recall=69.60, precision=71.06, f1=70.32),
        ("diffusion", 5): Quoted(recall=73.99, precision=68.04, f1=70.89),
        ("diffusion", 10): Quoted(recall=69.56, precision=71.04, f1=70.29),
    },
    "events": {
        ("DeepEventMine", None): Quoted(recall=56.52, precision=70.52, f1=62.75),
        ("diffusion", 1): Quoted(recall=57.59, precision=58.01, f1=57.80),
        ("diffusion", 2): Quoted(recall=57.61, precision=58.01, f1=57.81),
        ("diffusion", 3): Quoted(recall=57.63, precision=58.00, f1=57.82),
        ("diffusion", 4): Quoted(recall=57.64, precision=57.89, f1=57.76),
        ("diffusion", 5): Quoted(recall=57.49, precision=57.78, f1=57.64),
    },
}
#: The number of steps at which its events score best.
BEST_STEPS = 3
#: Its mean number of schema violations, by steps.
VIOLATIONS = {1: 42.0, 3: 37.4}


def original(model: str) -> str:
    """The paper's system that a relation model is, or stands in for."""
    return next((name for name, stand_in in STAND_INS.items() if stand_in == model), model)
