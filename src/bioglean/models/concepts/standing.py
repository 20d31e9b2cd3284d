"""How two concepts stand in a passage, whatever it says of them.

C is a batch's concepts, and P its pairs. A table of (C, W) has a column for each concept of the row's own passage.
"""

import numpy as np

from bioglean.models.concepts.batch import Batch, peers

_FAR = 1 << 30


def pair_features(batch: Batch, kinds: int) -> np.ndarray:
    """(P, any): how prominent each is, how close they come, and how they compare with their rivals."""
    (concept, _, line), (a, b), first, owner = batch.places, batch.pairs.T, batch.first, batch.owner
    rows, peer = np.arange(len(batch.ids)), peers(first.concepts, owner.concepts)
    column, another = rows - first.concepts[owner.concepts], peer != rows[:, None]
    lines, number = np.diff(first.lines)[owner.concepts], np.arange(len(batch.lines)) - first.lines[owner.lines]
    seen = np.zeros((len(rows), lines.max()), np.float32)
    seen[concept, number[line]] = 1
    counts, spread, shared = np.bincount(concept), seen.sum(1), np.einsum("cl,cwl->cw", seen, seen[peer]) * another
    rivals, theirs = another & (batch.kinds[:, None] == batch.kinds[peer]), counts[peer]
    gap, steps = _distances(batch, column, peer.shape[1])
    beside, wider = (gap <= 3) & another, _wider(batch, peer.shape[1]) & rivals
    titles = np.array([each.title for each in batch.lines])
    titled = titles[first.lines[:-1]]
    title = np.bincount(concept, np.where(titled[owner.lines], titles, number == 0)[line]) > 0
    places, last = seen * np.arange(1, lines.max() + 1), seen[rows, lines - 1]
    ending = places.max(1) >= lines - 1
    own = np.column_stack(
        [
            np.eye(kinds)[batch.kinds],
            np.log(counts),
            counts == 1,
            spread / lines,
            counts / np.maximum((rivals * theirs).max(1), counts),
            counts / ((rivals * theirs).sum(1) + counts),
            counts / theirs.max(1),
            np.log1p((rivals & (theirs > counts[:, None])).sum(1)),
            np.log1p(rivals.sum(1)),
            title,
            (rivals & title[peer]).any(1),
            last,
            ending,
            (rivals & ending[peer]).any(1),
            seen[rows, np.minimum(1, lines - 1)],
            (seen.argmax(1) + 1) / lines,
            places.max(1) / lines,
            places.sum(1) / lines / spread,
            wider.any(1),
            np.bincount(peer[wider], minlength=len(rows)) > 0,
            (beside & rivals).any(1),
            np.log1p((beside * theirs).sum(1)),
            np.log1p((shared > 0).sum(1)),
            batch.shares(_spelling(batch)),
        ]
    ).astype(np.float32)
    closeness, cell = 1 / np.sqrt(gap + 1) * another, (a, column[b])
    both, crowds = seen[a] * seen[b], np.add.reduceat(seen, first.concepts[:-1]).clip(1)
    together, common = shared[cell], np.minimum(shared[a], shared[b])
    columns = [
        own[a],
        own[b],
        np.eye(kinds * kinds)[batch.kinds[a] * kinds + batch.kinds[b]],
        np.log1p(together),
        together[:, None] > [0, 1, 2],
        np.log1p(np.bincount(batch.links[:, 2], minlength=len(a))),
        steps[cell][:, None] > [1, 2, 4],
        closeness[cell],
        gap[cell] == 0,
        title[a] & title[b],
        ending[a] & ending[b],
        (title | ending)[a] & (title | ending)[b],
        last[a] * last[b],
        (both * places[a]).max(1) / lines[a],
        (both / crowds[owner.pairs]).max(1),
        np.log1p((common > 0).sum(1, dtype=np.float32)),
        titled[owner.pairs],
        lines[a] == 1,
        np.log(lines[a]) / 2,
        np.log(np.diff(first.concepts)[owner.pairs]) / 2,
    ]
    for one, other in ((a, b), (b, a)):
        others = rivals[other] & another[one]  # (P, W): what else `one` could go with
        elsewhere = (shared[one] * others).max(1)
        columns += [
            together / spread[one],
            together / np.maximum(elsewhere, together.clip(1)),
            elsewhere > 0,
            closeness[cell] > (closeness[one] * others).max(1),
            (shared[one] * wider[other]).any(1),  # it also goes with a narrower concept
            np.log1p((shared[one] * beside[other]).max(1)),
            np.log1p((common * ~rivals[one]).max(1)),
            wider[one, column[other]],
        ]
    return np.concatenate([each.reshape(len(a), -1) for each in columns], axis=1, dtype=np.float32)


def _distances(batch: Batch, column: np.ndarray, width: int) -> np.ndarray:
    """(2, C, W): how close two concepts' mentions come, in slots and in lines. A line's end counts as 100 slots."""
    (concept, slot, line), peer = batch.places, peers(batch.first.mentions, batch.owner.mentions)
    least, cells = np.full((2, len(column) * width), _FAR), concept[:, None] * width + column[concept][peer]
    for own, at in zip(least, (slot + 100 * line, line), strict=True):
        np.minimum.at(own, cells.ravel(), np.abs(at[:, None] - at[peer]).ravel())
    return least.reshape(2, -1, width)


def _wider(batch: Batch, width: int) -> np.ndarray:
    """(C, W): whether a name of the first is a part of one of the second, as `cancer` is of `breast cancer`."""
    wider, cells = np.zeros((len(batch.ids), width), bool), list[int]()
    for passage, first in zip(batch.passages, batch.first.concepts.tolist(), strict=False):
        texts = {(mention.concept, mention.entity.text.lower()) for mention in passage.mentions}
        names = [(concept, {word[:6] for word in text.split()}) for concept, text in texts]
        cells += [(first + one) * width + other for one, words in names for other, more in names if words < more]
    wider.flat[cells] = True
    return wider


def _spelling(batch: Batch) -> np.ndarray:
    """(M, 4): whether a mention is a short form, of several words, plural, and of several ids."""
    return np.array([(e.text.isupper(), " " in e.text, e.text.endswith("s"), len(e.refs) > 1) for e in batch.entities])
