"""flair's RelationClassifier on the same pairs. Only its time is of use, so it is untrained."""

import logging
import random
from itertools import groupby

from flair.data import Dictionary, Sentence
from flair.embeddings import TransformerDocumentEmbeddings
from flair.models import RelationClassifier

from bioglean.benchmark.sampling import BATCH_SIZE, SEED, arguments, timed
from bioglean.models.relations.candidates import Pair, candidate_pairs


def _sentence(pairs: list[Pair]) -> Sentence:
    sentence = Sentence(list(pairs[0].words))
    mentions = {(*p.head_words, p.head.type) for p in pairs} | {(*p.tail_words, p.tail.type) for p in pairs}
    for first, stop, name in sorted(mentions):
        sentence[first:stop].add_label("ner", name)
    return sentence


def main() -> None:
    documents, schema, sample, encoder = arguments()
    logging.getLogger("flair").setLevel(logging.ERROR)
    labels = Dictionary(add_unk=False)
    for label in schema.labels:
        labels.add_item(label)
    # By default flair skips pairs that are far apart. It still keeps only ten words on each side of a pair.
    classifier = RelationClassifier(
        TransformerDocumentEmbeddings(encoder),
        labels,
        "relation",
        "ner",
        set(schema.types),
        max_allowed_tokens_between_entities=None,
    ).eval()
    pairs = candidate_pairs(documents, schema)
    sentences = [list(own) for _, own in groupby(pairs, lambda pair: (pair.document, pair.words))]
    random.Random(SEED).shuffle(sentences)
    chosen, count = [], 0
    while sentences and count < sample:
        chosen.append(sentences.pop())
        count += len(chosen[-1])
    if chosen:
        with timed(count / len(pairs)):
            classifier.predict(list(map(_sentence, chosen)), mini_batch_size=BATCH_SIZE)


if __name__ == "__main__":
    main()
