"""A table as a folder: `model.json`, `weights.safetensors`, and the encoder's config and tokenizer."""

from pathlib import Path
from typing import Any

import torch

from bioglean.files import atomic_folder
from bioglean.models.diffusion.argument_table import ArgumentTable
from bioglean.models.diffusion.settings import Arguments, Triggers
from bioglean.models.diffusion.trigger_table import TriggerTable
from bioglean.models.events.schema import Schema
from bioglean.neural.encoder import Encoder
from bioglean.neural.manifest import read_manifest, write_manifest
from bioglean.neural.training.weights import load_weights, save_weights


def save_table(table: TriggerTable | ArgumentTable, folder: Path, kind: str, **fields: Any) -> None:
    with atomic_folder(folder) as draft:
        save_weights(table, draft)
        table.reader.encoder.describe(draft / "encoder")
        write_manifest(draft, kind, labels=table.schema.model_dump(), encoder=table.reader.encoder.source, **fields)


def load_table(folder: Path, device: torch.device) -> Any:
    """A `TriggerTable` or an `ArgumentTable`, as the folder holds."""
    manifest = read_manifest(folder)
    encoder, schema = Encoder.from_description(folder / "encoder"), Schema(**manifest["labels"])
    table = (
        TriggerTable(encoder, schema, Triggers(**manifest["settings"]), manifest["single_label"])
        if manifest["kind"] == "trigger-table"
        else ArgumentTable(encoder, schema, Arguments(**manifest["settings"]))
    )
    load_weights(table, folder, device)
    return table
