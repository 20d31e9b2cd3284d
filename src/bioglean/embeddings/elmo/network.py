"""ELMo's network (Peters et al., 2018): a character CNN, then a stack of projected LSTMs in each direction."""

from collections.abc import Sequence

import torch
from torch import Tensor, nn

from bioglean.embeddings.elmo.options import CnnOptions, LstmOptions, Options

# Characters 0 to 255 are UTF-8 bytes. These follow them.
SENTENCE_START, SENTENCE_END, _WORD_START, _WORD_END, _PADDING = range(256, 261)


class Highway(nn.Module):
    def __init__(self, width: int) -> None:
        super().__init__()
        self.transform, self.carry = nn.Linear(width, width), nn.Linear(width, width)

    def forward(self, vectors: Tensor) -> Tensor:
        return vectors.lerp(self.transform(vectors).relu(), self.carry(vectors).sigmoid())


class CharacterCnn(nn.Module):
    def __init__(self, options: CnnOptions, width: int) -> None:
        super().__init__()
        #: How many of a word's bytes the network has room for.
        self.room = options.max_characters_per_token - 2
        channels = sum(count for _, count in options.filters)
        self.table = nn.Embedding(_PADDING + 1, options.embedding.dim)
        self.filters = nn.ModuleList(nn.Conv1d(options.embedding.dim, count, size) for size, count in options.filters)
        self.activation = nn.ReLU() if options.activation == "relu" else nn.Tanh()
        self.highways = nn.Sequential(*(Highway(channels) for _ in range(options.n_highway)))
        self.project = nn.Linear(channels, width)

    def forward(self, spellings: Sequence[Sequence[int]]) -> Tensor:
        """The characters of W words to (W, width)."""
        rows = [
            [_WORD_START, *word[: self.room], _WORD_END] + [_PADDING] * (self.room - len(word)) for word in spellings
        ]
        characters = self.table(torch.tensor(rows, device=self.table.weight.device)).mT  # (W, dim, room + 2)
        pooled = torch.cat([convolve(characters).amax(-1) for convolve in self.filters], dim=-1)  # (W, channels)
        return self.project(self.highways(self.activation(pooled)))


class ProjectedLstm(nn.Module):
    """An LSTM that clips its cell and its projected output at each step, which `nn.LSTM` cannot do."""

    def __init__(self, options: LstmOptions) -> None:
        super().__init__()
        self.cell_clip, self.output_clip = options.cell_clip or torch.inf, options.proj_clip or torch.inf
        self.read = nn.Linear(options.projection_dim, 4 * options.dim)
        self.recur = nn.Linear(options.projection_dim, 4 * options.dim, bias=False)
        self.project = nn.Linear(options.dim, options.projection_dim, bias=False)

    def forward(self, inputs: Tensor) -> Tensor:
        """(N, B, width) to the same, from a state of zeros."""
        output = torch.zeros_like(inputs[0])
        cell = inputs.new_zeros(inputs.shape[1], self.project.in_features)
        outputs = []
        for step in inputs:
            # TensorFlow's order of the gates, and its forget bias of 1, which the files leave out.
            enter, new, forget, leave = (self.read(step) + self.recur(output)).chunk(4, dim=-1)
            cell = ((forget + 1).sigmoid() * cell + enter.sigmoid() * new.tanh()).clamp(-self.cell_clip, self.cell_clip)
            output = self.project(leave.sigmoid() * cell.tanh()).clamp(-self.output_clip, self.output_clip)
            outputs.append(output)
        return torch.stack(outputs)


class Stack(nn.Module):
    """The LSTMs of one direction."""

    def __init__(self, options: LstmOptions) -> None:
        super().__init__()
        self.skips = options.use_skip_connections
        self.layers = nn.ModuleList(ProjectedLstm(options) for _ in range(options.n_layers))

    def forward(self, inputs: Tensor) -> Tensor:
        """(N, B, width) to (1 + layers, N, B, width): the inputs, then each layer's output."""
        outputs = [inputs]
        for depth, layer in enumerate(self.layers):
            output = layer(outputs[-1])
            outputs.append(output + outputs[-1] if depth and self.skips else output)
        return torch.stack(outputs)


class ElmoNetwork(nn.Module):
    def __init__(self, options: Options) -> None:
        super().__init__()
        self.cnn = CharacterCnn(options.char_cnn, options.lstm.projection_dim)
        self.ahead, self.back = Stack(options.lstm), Stack(options.lstm)

    def forward(self, tokens: Tensor, lengths: Tensor) -> Tensor:
        """The CNN's vectors, (N, B, width), to (1 + layers, N, B, 2 * width). Padding reaches no real position."""
        size, batch, _ = tokens.shape
        columns = torch.arange(batch, device=tokens.device)
        mirror = (lengths - 1 - torch.arange(size, device=tokens.device)[:, None]) % size  # (N, B)
        return torch.cat([self.ahead(tokens), self.back(tokens[mirror, columns])[:, mirror, columns]], dim=-1)
