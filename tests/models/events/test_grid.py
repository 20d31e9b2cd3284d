from bioglean.models.diffusion.grid import grid_points, rank_trials, record_trial
from bioglean.models.diffusion.settings import Grid
from bioglean.neural.manifest import write_manifest


def test_the_default_grid_is_the_papers():
    points = grid_points(Grid())
    assert len(points) == 4 * 4 * 3 * 3
    assert list(points["encoder3e-05_rate0.0001_batch16_warmup50_decay0.0"].values()) == [3e-5, 1e-4, 16, 50, 0]


def test_trials_are_ranked_by_their_best_epoch(tmp_path):
    points = grid_points(Grid(encoder_learning_rate=[1], learning_rate=[2], warmup_steps=[0], weight_decay=[0]))
    for (name, point), scores in zip(points.items(), [(40, 50), (70, 60), (10, 55)], strict=True):
        history = [{"epoch": epoch, "score": score} for epoch, score in enumerate(scores, 1)]
        write_manifest(tmp_path / name, "trigger-table", settings={"training": point}, history=history)
        record_trial(tmp_path / name, tmp_path / f"{name}.json")
    rank_trials(sorted(tmp_path.glob("*.json")), tmp_path / "grid.tsv")
    header, *rows = (line.split("\t") for line in (tmp_path / "grid.tsv").read_text().splitlines())
    columns = [header.index(name) for name in ("batch_size", "epoch", "tune_f1")]
    assert [[row[at] for at in columns] for row in rows] == [["16", "1", "70"], ["32", "2", "55"], ["8", "2", "50"]]
