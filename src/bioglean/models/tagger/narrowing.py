"""A narrow network's first weights, from a wide one.

Each layer keeps its most useful units. From the bottom up, their weights are fitted by least squares to what those
units got in the wide network, so that the kept units stand in for the dropped ones.
"""

import torch
from scipy.linalg import qr
from torch import Tensor, nn

from bioglean.models.tagger.network import TaggerNetwork, tensors
from bioglean.neural.runtime.graphs import Feed

_RIDGE = 0.01  # as a share of the inputs' mean variance
#: Each layer's input and output, as (T, units).
Seen = dict[nn.Module, tuple[Tensor, Tensor]]


@torch.no_grad()
def narrow(wide: TaggerNetwork, new: TaggerNetwork, feed: Feed) -> None:
    """Fill `new`, which has the same table and one lower layer, to do on `feed` what `wide` does."""
    seen, old, reader = _watch(wide, feed), wide.encoder, new.encoder
    units, lstm = reader.project.out_features, new.narrow.out_features
    from_word, from_ahead, from_back = wide.narrow.weight.chunk(3, 1)
    from_token, from_upper_ahead, from_upper_back = wide.hidden.weight.chunk(3, 1)

    def refit(layer: nn.Linear, source: nn.Linear, kept: Tensor | slice) -> None:
        weight, bias = _least_squares(_watch(new, feed)[layer][0], seen[source][1][:, kept])
        layer.load_state_dict({"weight": weight, "bias": bias})

    kept = _useful(seen[old.norms[0]][1], units, from_word, *map(_across, (old.ahead[0], old.back[0])))
    reader.table.load_state_dict(old.table.state_dict())
    reader.flags.weight.copy_(old.flags.weight[:, kept])
    reader.project.load_state_dict({name: weights[kept] for name, weights in old.project.state_dict().items()})
    inputs = _watch(new, feed)[reader.ahead[0]][0]
    _refit_lstm(reader.ahead[0], inputs, old.ahead[0], seen, from_ahead * old.get_parameter("norms.1.weight"), 1)
    _refit_lstm(reader.back[0], inputs, old.back[0], seen, from_back * old.get_parameter("norms.2.weight"), -1)

    kept = _useful(seen[wide.norm][1], lstm, from_token, _across(wide.ahead), _across(wide.back))
    refit(new.narrow, wide.narrow, kept)
    refit(new.context, wide.context, kept)
    inputs = _watch(new, feed)[new.ahead][0]
    _refit_lstm(new.ahead, inputs, wide.ahead, seen, from_upper_ahead, 1)
    _refit_lstm(new.back, inputs, wide.back, seen, from_upper_back, -1)
    refit(new.hidden, wide.hidden, _useful(seen[wide.classify][0], lstm, wide.classify.weight))
    refit(new.classify, wide.classify, slice(None))


def _watch(network: TaggerNetwork, feed: Feed) -> Seen:
    seen: Seen = {}

    def note(layer: nn.Module, inputs: tuple[Tensor, ...], output: Tensor) -> None:
        seen[layer] = inputs[0], output

    layers = [each for each in network.modules() if isinstance(each, nn.Linear | nn.LayerNorm | nn.LSTM)]
    hooks = [layer.register_forward_hook(note) for layer in layers]
    network.eval()(**tensors(feed, network))
    for hook in hooks:
        hook.remove()
    return seen


def _useful(states: Tensor, count: int, *readers: Tensor) -> Tensor:
    """The units that move their `readers` most, each beyond what those before it tell: the pivots of a QR."""
    weighted = (states - states.mean(0)) * torch.cat(readers).norm(dim=0)
    return torch.from_numpy(qr(weighted.cpu().numpy(), mode="r", pivoting=True)[1][:count]).long()


def _across(lstm: nn.Module) -> Tensor:
    """The weights from its inputs to its four kinds of gate."""
    return lstm.get_parameter("weight_ih_l0")


def _refit_lstm(layer: nn.Module, inputs: Tensor, source: nn.Module, seen: Seen, reader: Tensor, step: int) -> None:
    """`step` is the direction in which it reads."""
    wide_inputs, states = seen[source]
    kept, before = _useful(states, len(_across(layer)) // 4, reader), states.roll(step, 0)
    across, along, bias, more_bias = source.parameters()
    gates = wide_inputs @ across.T + before @ along.T + bias + more_bias
    wanted = gates.view(len(gates), 4, -1)[..., kept].flatten(1)
    weight, shift = _least_squares(torch.cat([inputs, before[:, kept]], 1), wanted)
    for own, fitted in zip(layer.parameters(), [*weight.chunk(2, 1), shift, 0 * shift], strict=True):
        own.copy_(fitted)


def _least_squares(inputs: Tensor, outputs: Tensor) -> tuple[Tensor, Tensor]:
    """A linear layer's weight and bias."""
    centred = inputs - inputs.mean(0)
    spread = centred.T @ centred
    spread.diagonal().add_(_RIDGE * spread.diagonal().mean())
    weight = torch.linalg.solve(spread, centred.T @ outputs).T
    return weight, outputs.mean(0) - weight @ inputs.mean(0)
