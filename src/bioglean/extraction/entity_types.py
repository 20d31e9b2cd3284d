"""From the names that a user's entities have to those that a model was trained on."""

import re
from collections.abc import Iterable, Mapping

#: Names for one kind of thing, less their case and punctuation.
_KINDS = (
    "chemical chemicals chemicalentity chem simplechemical drug compound chemicalsdrugs",
    "gene genes protein proteins geneorgeneproduct geneproduct geneprotein geney genen genesmolecularsequences",
    "disease diseases diseaseorphenotypicfeature specificdisease diseaseclass disorder diseasesdisorders",
    "organism organismtaxon species",
    "cell cellline celltype",
)
_KIND_OF = {name: kind for kind, names in enumerate(_KINDS) for name in names.split()}


class TypeMap(dict[str, str | None]):
    """For each type that is looked up, the model's type or None. So its keys are the types that were met."""

    def __init__(self, known: Iterable[str], chosen: Mapping[str, str]) -> None:
        self.known = sorted(known)
        self._chosen = {_plain(theirs): ours for theirs, ours in chosen.items()}

    def __missing__(self, theirs: str) -> str | None:
        self[theirs] = self.match(self._chosen.get(_plain(theirs), theirs))
        return self[theirs]

    def match(self, name: str) -> str | None:
        """The same name, else the same but for case and punctuation, else the model's only name for that kind."""
        if name in self.known:
            return name
        kind = _KIND_OF.get(_plain(name), -1)
        alike = [ours for ours in self.known if _plain(ours) == _plain(name)]
        alike = alike or [ours for ours in self.known if _KIND_OF.get(_plain(ours)) == kind]
        return alike[0] if len(alike) == 1 else None


def _plain(name: str) -> str:
    return re.sub(r"[\W_]", "", name.lower())
