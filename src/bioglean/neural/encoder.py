"""A Hugging Face encoder that reads words, however many, and gives one vector for each."""

from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path
from typing import Any, NamedTuple, Self

import torch
from torch import Tensor, nn
from torch.nn.utils.rnn import pad_sequence
from transformers import AutoConfig, AutoModel, AutoTokenizer, logging

from bioglean.errors import BiogleanError
from bioglean.files import atomic_folder, read_json, write_json
from bioglean.neural.manifest import ENCODER_SOURCE
from bioglean.text.windows import overlapping

ATTENTION = "eager"  # at the length of a sentence the fused kernels gain nothing, and in bfloat16 on a CPU they lose


class Encoded(NamedTuple):
    words: Tensor  # (B, N, width), zero past a sentence's end
    phrases: Tensor  # (B, P, width)
    summary: Tensor  # (B, width): the state at [CLS]


class Encoder(nn.Module):
    def __init__(self, transformer: Any, tokenizer: Any, source: dict[str, str | None]) -> None:
        super().__init__()
        self.transformer, self.tokenizer = transformer, tokenizer
        #: The name and revision that the weights first came from.
        self.source = source
        self.width: int = transformer.config.hidden_size
        # Two positions to spare, since RoBERTa's start at 2.
        self.limit: int = min(tokenizer.model_max_length, transformer.config.max_position_embeddings - 2)
        self._pieces = lru_cache(maxsize=100_000)(self._split)

    @classmethod
    def pretrained(cls, name: str | Path, layers: int | None = None) -> Self:
        """Load by Hugging Face name, or from a folder. With `layers`, keep at most so many, from the input up."""
        if layers:
            logging.set_verbosity_error()  # it would list each weight that is left out
        try:
            config = AutoConfig.from_pretrained(name)
            config.num_hidden_layers = min(layers or config.num_hidden_layers, config.num_hidden_layers)
            transformer = AutoModel.from_pretrained(name, config=config, attn_implementation=ATTENTION)
            tokenizer = AutoTokenizer.from_pretrained(name)
        except (OSError, ValueError) as error:
            raise BiogleanError(f"cannot load the encoder {name}: {error}") from None
        # Cased BioBERT has no tokenizer settings, and BERT's default would lower-case its input.
        if getattr(tokenizer, "do_lower_case", False) and "The" in tokenizer.get_vocab():
            tokenizer = AutoTokenizer.from_pretrained(name, do_lower_case=False)
        source = {"name": str(name), "revision": getattr(transformer.config, "_commit_hash", None)}
        stored = Path(name, ENCODER_SOURCE)
        return cls(transformer, tokenizer, read_json(stored) if stored.exists() else source)

    @classmethod
    def from_description(cls, folder: Path) -> Self:
        """Rebuild what `describe` wrote, with random weights for the enclosing model to replace."""
        transformer = AutoModel.from_config(AutoConfig.from_pretrained(folder), attn_implementation=ATTENTION)
        return cls(transformer, AutoTokenizer.from_pretrained(folder), read_json(folder / ENCODER_SOURCE))

    def describe(self, folder: Path) -> None:
        """Write everything but the weights."""
        self.transformer.config.save_pretrained(folder)
        self.tokenizer.save_pretrained(folder)
        write_json(folder / ENCODER_SOURCE, self.source)

    def freeze_vocabulary(self) -> None:
        """Keep the word-piece vectors as they are. They are half of a small encoder's weights."""
        self.transformer.get_input_embeddings().requires_grad_(False)

    def length(self, words: Sequence[str]) -> int:
        """How many pieces the words have."""
        return sum(len(self._pieces(word)) for word in words)

    def forward(
        self,
        sentences: Sequence[Sequence[str]],
        phrases: Sequence[str] = (),
        marks: Tensor | None = None,
        layers: Sequence[int] = (-1,),
    ) -> Encoded:
        """Encode sentences. A word's or a phrase's vector is the mean over its pieces, with `layers` side by side.

        `phrases` follow each sentence after a separator. `marks`, (B, N, width), are added to the words' input vectors.
        A sentence past the encoder's limit is read in windows that overlap by half.
        """
        longest = max(map(len, sentences))
        slots = longest + len(phrases) + 2  # of a sentence: its words, its phrases, its summary, and one for the rest
        rows = [
            torch.tensor(row) + torch.tensor([0, index * slots, index * slots])
            for index, sentence in enumerate(sentences)
            for row in self._windows(sentence, phrases, longest)
        ]
        device = self.transformer.device
        real = pad_sequence([torch.ones(len(row), dtype=torch.bool) for row in rows], batch_first=True).to(device)
        pieces, read_by, marked_by = pad_sequence(rows, batch_first=True).to(device).unbind(-1)

        inputs = self.transformer.get_input_embeddings()(pieces)
        if marks is not None:
            inputs = inputs + nn.functional.pad(marks, (0, 0, 0, slots - longest)).flatten(0, 1)[marked_by]
        joined = self._states(inputs, real, layers)

        sums = joined.new_zeros(len(sentences) * slots, joined.shape[-1]).index_add_(0, read_by[real], joined)
        counts = torch.bincount(read_by[real], minlength=len(sums)).clamp(min=1)
        means = (sums / counts[:, None]).view(len(sentences), slots, -1)
        return Encoded(means[:, :longest], means[:, longest:-2], means[:, -2])

    def _states(self, inputs: Tensor, real: Tensor, layers: Sequence[int]) -> Tensor:
        """(windows, pieces, width) input vectors to the states of the `real` pieces, one after another."""
        states = self.transformer(inputs_embeds=inputs, attention_mask=real, output_hidden_states=True).hidden_states
        return torch.cat([states[layer] for layer in layers], dim=-1)[real].float()

    def _windows(self, words: Sequence[str], phrases: Sequence[str], longest: int) -> list[list[tuple[int, int, int]]]:
        """A sentence's inputs: for each piece its id, the slot that reads its state, and the slot that marks it."""
        summary, rest = longest + len(phrases), longest + len(phrases) + 1
        separator = (self.tokenizer.sep_token_id, rest, rest)
        tail = [(piece, longest + at, rest) for at, phrase in enumerate(phrases) for piece in self._pieces(phrase)]
        tail = [separator, *tail, separator] if tail else [separator]
        body = [(piece, at) for at, word in enumerate(words) for piece in self._pieces(word)]
        room = self.limit - 1 - len(tail)
        if room < 4:
            raise BiogleanError(f"the role names leave no room for a sentence in the encoder's {self.limit} positions")
        rows: list[list[tuple[int, int, int]]] = []
        for inside, own in overlapping(max(len(body), 1), room):
            window = enumerate(body[inside.start : inside.stop], inside.start)
            inner = [(piece, word if at in own else rest, word) for at, (piece, word) in window]
            rows.append([(self.tokenizer.cls_token_id, summary, rest), *inner, *tail])
        return rows

    def _split(self, text: str) -> list[int]:
        # The space tells byte-level tokenizers that a word starts here.
        pieces = self.tokenizer(" " + text, add_special_tokens=False, verbose=False)["input_ids"]
        return pieces or [self.tokenizer.unk_token_id]


def fetch_encoder(name: str, folder: Path) -> None:
    """Store an encoder as a folder of safetensors, so that later jobs need no network."""
    encoder = Encoder.pretrained(name)
    with atomic_folder(folder) as draft:
        encoder.transformer.save_pretrained(draft)
        encoder.describe(draft)
