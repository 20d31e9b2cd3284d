"""The relation paper's baseline: one pass of BERT for each tagged pair. Only its time is of use, so it is untrained."""

import math
import random
from collections.abc import Sequence

import torch
from transformers import AutoModelForSequenceClassification, AutoTokenizer, logging

from bioglean.benchmark.sampling import BATCH_SIZE, SEED, arguments, timed
from bioglean.models.relations.candidates import TAGS, Pair, candidate_pairs

_TAGS = "[]<>"  # one piece each, which is the least that a pair can cost


def sampled_batches(rows: Sequence[list[int]], sample: int) -> tuple[list[list[list[int]]], float]:
    """Of the batches that all the rows make when sorted by length, an even spread; and their share of the positions."""
    rows = sorted(rows, key=len)
    batches = [list(rows[at : at + BATCH_SIZE]) for at in range(0, len(rows), BATCH_SIZE)]
    stride = min(math.ceil(len(rows) / sample), len(batches))
    chosen = batches[random.Random(SEED).randrange(stride) :: stride]
    part, whole = (sum(len(batch) * len(batch[-1]) for batch in some) for some in (chosen, batches))
    return chosen, part / whole


def _text(pair: Pair) -> str:
    return " ".join(_TAGS[at] if at < TAGS else pair.words[at - TAGS] for at in pair.layout())


@torch.inference_mode()
def main() -> None:
    documents, schema, sample, encoder = arguments()
    logging.set_verbosity_error()
    model = AutoModelForSequenceClassification.from_pretrained(encoder, num_labels=schema.classes).eval()
    tokenizer = AutoTokenizer.from_pretrained(encoder)
    if texts := [_text(pair) for pair in candidate_pairs(documents, schema)]:
        rows = tokenizer(texts, truncation=True, max_length=model.config.max_position_embeddings - 2)["input_ids"]
        batches, share = sampled_batches(rows, sample)
        with timed(share):
            for batch in batches:
                model(**tokenizer.pad({"input_ids": batch}, return_tensors="pt")).logits.softmax(-1)


if __name__ == "__main__":
    main()
