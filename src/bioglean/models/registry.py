"""Every model. A new one is a folder with a `ModelSpec`, and a line here. No network is imported until it is loaded."""

from collections.abc import Collection, Mapping
from pathlib import Path
from pkgutil import resolve_name
from typing import Any

from bioglean.errors import InputError, full_install
from bioglean.models.spec import ModelSpec, StudentSpec
from bioglean.neural.manifest import MANIFEST, read_manifest

_SPECS = (
    "fast.spec:FastSpec",
    "baselines.spec:AlwaysPositiveSpec",
    "baselines.spec:SvmSpec",
    "fast.spec:WithDevSpec",
    "fast.spec:DrugProtSpec",
    "fast.spec:DrugProtWithDevSpec",
    "fast.spec:FastStudentSpec",
    "bilstm.spec:BilstmSpec",
    "diffusion.spec:DiffusionSpec",
    "diffusion.spec:SingleLabelSpec",
    "refine.spec:RefineSpec",
    "refine.spec:JointSpec",
    "refine.spec:FromJointSpec",
    "refine.spec:RefineStudentSpec",
    "tagger.spec:TaggerSpec",
    "tagger.spec:TaggerStudentSpec",
    "linker.spec:LinkerSpec",
    "concepts.spec:ConceptsSpec",
    "finetuned.spec:FinetunedSpec",  # last, since the user chooses its names
)
MODELS: list[type[ModelSpec]] = [resolve_name(f"bioglean.models.{spec}") for spec in _SPECS]
#: The name of each student's teacher, by its own.
TEACHERS = {spec.name: spec.teacher.name for spec in MODELS if issubclass(spec, StudentSpec)}


def by_name(encoders: Collection[str] = ()) -> dict[str, type[ModelSpec]]:
    """Each name that a model can have, given the keys of the config's `encoders`."""
    specs: dict[str, type[ModelSpec]] = {}
    for spec in MODELS:
        specs |= {name: spec for name in spec.names(encoders) if name not in specs}
    return specs


def spec_of(manifest: Mapping[str, Any]) -> type[ModelSpec] | None:
    for spec in MODELS:
        marks = {"kind": spec.task, **(spec.marks or {"method": spec.name})}
        if all(manifest.get(key) == value for key, value in marks.items()):
            return spec
    return None


@full_install()
def load(folder: Path, device: str = "auto", plain: bool = False, **shortcuts: Any) -> Any:
    """The tagger, relation model or event model in a folder. `plain` takes PyTorch and float32 over the tuned path."""
    manifest = read_manifest(folder)
    if all(manifest["kind"] != spec.task for spec in MODELS):
        raise InputError(folder, f"not a relation model, an event model or a tagger: its kind is {manifest['kind']!r}")
    if not (spec := spec_of(manifest)):
        raise InputError(folder / MANIFEST, f"unknown method {manifest.get('method')!r}")
    try:
        return resolve_name(spec.load)(folder, device, plain, **shortcuts)
    except KeyError as error:
        raise InputError(folder / MANIFEST, f"it lacks {error.args[0]}") from error
