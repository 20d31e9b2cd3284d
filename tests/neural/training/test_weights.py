import pytest
import torch
from torch import nn

from bioglean.errors import BiogleanError, InputError
from bioglean.neural.manifest import WEIGHTS
from bioglean.neural.training.device import choose_device
from bioglean.neural.training.layers import BiLSTM
from bioglean.neural.training.weights import load_weights, save_weights


def test_weights_come_back_from_the_device_at_hand(tmp_path):
    device = choose_device()
    saved, loaded = BiLSTM(3, 4).to(device), BiLSTM(3, 4)
    save_weights(saved, tmp_path)
    load_weights(loaded, tmp_path, device)
    assert torch.equal(*(nn.utils.parameters_to_vector(each.parameters()).cpu() for each in (saved, loaded)))


def test_cut_weights_are_refused_by_name(tmp_path):
    save_weights(BiLSTM(3, 4), tmp_path)
    (tmp_path / WEIGHTS).write_bytes((tmp_path / WEIGHTS).read_bytes()[:-8])
    with pytest.raises(InputError, match=f"{WEIGHTS}: cannot load the weights"):
        load_weights(BiLSTM(3, 4), tmp_path, torch.device("cpu"))


def test_an_unknown_device_is_refused():
    with pytest.raises(BiogleanError, match="auto, cpu or cuda, not 'gpu'"):
        choose_device("gpu")
