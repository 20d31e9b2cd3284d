"""Any order of adds, revisions, deletions and kills gives the database of one clean add of the final records."""

import shutil
from random import Random

import pytest
from article_samples import jats
from database_samples import Models, contents, deletion, pubmed, record, saved

from bioglean.database import segments, store

CLAIMS = [f"{head} {verb} COX-1." for head in ("Aspirin", "Zorblax") for verb in ("inhibits", "activates", "spares")]
PMIDS = range(1, 8)


def history(random, folder):
    """Files in the order of their publication, and files with only what stands at the end."""
    standing, files = {}, []
    for number in range(1, 6):
        records, deleted = [], random.sample(sorted(standing), min(len(standing), 1))
        for pmid in random.sample(PMIDS, 4):
            notice = random.choice(PMIDS) if random.random() < 0.2 else None
            doi = f"10.5555/{random.randrange(12)}"
            standing[pmid] = record(
                pmid, " ".join(random.sample(CLAIMS, 2)), 2020 + number // 2, doi=doi, retracts=notice
            )
            records.append(standing[pmid])
        for pmid in deleted:
            del standing[pmid]
        files.append(pubmed(folder / f"pubmed26n{number:04}.xml", *records, *map(deletion, deleted)))
    meta = f'<article-id pub-id-type="doi">10.5555/{random.randrange(12)}</article-id>'
    full = saved(folder / "full.nxml", jats(f"<p>{CLAIMS[0]}</p>", meta))
    return [*files, full], [pubmed(folder / "final.xml", *standing.values()), full]


def add_and_kill(models, database, paths, step, monkeypatch):
    """A kill leaves the folder as it is at that moment: here, just after a file is written.

    An add of only outdated records writes fewer files than `step`, and is killed at its last: the next manifest.
    """
    image, flush, steps = database.with_name("image"), store._flush, iter(range(step, -99, -1))

    def flush_and_copy(file):
        flush(file)
        if next(steps) == 0 or (file.name == store.MANIFEST and (database / store.MANIFEST).exists()):
            shutil.copytree(database, image)
            raise KeyboardInterrupt

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(store, "_flush", flush_and_copy)
        models.add(database, *paths)
    shutil.rmtree(database)
    image.rename(database)


@pytest.mark.parametrize("seed", [1, 2, *(pytest.param(seed, marks=pytest.mark.slow) for seed in range(3, 30))])
def test_it_is_the_same_as_one_clean_add(tmp_path, monkeypatch, seed):
    random, models, database = Random(seed), Models(), tmp_path / "db"
    monkeypatch.setattr(segments, "SMALL", random.choice([0, 30]))
    files, final = history(random, tmp_path)
    waiting = random.sample(files, len(files))
    while waiting:
        some, waiting = waiting[: (count := random.choice([1, 1, 2]))], waiting[count:]
        if random.random() < 0.4:
            before = contents(database) if (database / store.MANIFEST).exists() else None
            add_and_kill(models, database, some, random.randrange(1, 3), monkeypatch)
            assert contents(database) == before if before else not any(contents(database).values())
        models.add(database, *some)
    again = shutil.copy(random.choice(files[:-1]), saved(tmp_path / "again/note", "").parent)
    assert not models.add(database, again).keys() - {"known", "older"}
    Models().add(tmp_path / "clean", *final)
    assert contents(database) == contents(tmp_path / "clean")
    listed = {name for names in store.read_manifest(database)["tables"].values() for name in names}
    assert {path.relative_to(database).as_posix() for path in database.rglob("*.parquet")} == listed
