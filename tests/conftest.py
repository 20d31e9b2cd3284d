import os
import string
from pathlib import Path

import pytest
from hypothesis import settings

from bioglean.corpora.published import DEMO

settings.register_profile("seeded", derandomize=True, max_examples=60, deadline=None, database=None)
settings.load_profile("seeded")


def pytest_configure(config):
    """The tests share one index of the vocabularies, from run to run, and leave the user's own cache alone.

    With no mirror, the demo's toy vocabularies stand in, so that none is downloaded.
    """
    os.environ["BIOGLEAN_MIRROR"] = os.environ.get("BIOGLEAN_MIRROR") or str(DEMO)
    os.environ.setdefault("BIOGLEAN_CACHE", str(config.rootpath / ".pytest_cache" / "bioglean"))


def pytest_collection_modifyitems(items):
    """The long workflow tests go first, so that parallel workers end together."""
    items.sort(key=lambda item: item.path.parent.name != "workflow")


@pytest.fixture(scope="session")
def mirror():
    """The real corpora. Tests that need them skip without BIOGLEAN_MIRROR."""
    if os.environ["BIOGLEAN_MIRROR"] == str(DEMO):
        pytest.skip("BIOGLEAN_MIRROR is not set")
    return Path(os.environ["BIOGLEAN_MIRROR"]).resolve()


def _beside(mirror, name):
    if not (mirror.parent / name).is_dir():
        pytest.skip(f"there is no {name} folder beside the mirror")
    return mirror.parent / name


@pytest.fixture(scope="session")
def reference(mirror):
    """Known answers of the official scorers and of AllenNLP's ELMo."""
    return _beside(mirror, "reference")


@pytest.fixture(scope="session")
def samples(mirror):
    """Real files, as users bring them."""
    return _beside(mirror, "samples")


@pytest.fixture(scope="session")
def tiny_encoder(tmp_path_factory):
    """The folder of a random two-layer BERT, 32 wide, that spells every word letter by letter."""
    import torch
    from transformers import BertConfig, BertModel, BertTokenizerFast

    folder = tmp_path_factory.mktemp("encoder")
    letters = string.ascii_lowercase + string.digits
    vocabulary = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", *letters, *string.punctuation]
    vocabulary += ["##" + letter for letter in letters]
    (folder / "vocab.txt").write_text("\n".join(vocabulary))
    BertTokenizerFast(str(folder / "vocab.txt")).save_pretrained(folder)
    torch.manual_seed(0)
    sizes = {"hidden_size": 32, "num_hidden_layers": 2, "num_attention_heads": 2, "intermediate_size": 64}
    BertModel(BertConfig(vocab_size=len(vocabulary), max_position_embeddings=256, **sizes)).save_pretrained(folder)
    return folder


@pytest.fixture(scope="session")
def vocabulary(tiny_encoder):
    from bioglean.neural.slots.network import pretrained

    return pretrained(tiny_encoder)[1]
