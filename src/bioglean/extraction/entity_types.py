"""From the names that a user's entities have to those that a model was trained on."""

from collections.abc import Iterable, Mapping

from bioglean.formats.entity_types import bare, common_type


class TypeMap(dict[str, str | None]):
    """For each type that is looked up, the model's type or None. So its keys are the types that were met."""

    def __init__(self, known: Iterable[str], chosen: Mapping[str, str]) -> None:
        self.known = sorted(known)
        self._chosen = {bare(theirs): ours for theirs, ours in chosen.items()}

    def __missing__(self, theirs: str) -> str | None:
        self[theirs] = self.match(self._chosen.get(bare(theirs), theirs))
        return self[theirs]

    def match(self, name: str) -> str | None:
        """The same name, else the same but for case and punctuation, else the model's only name for that kind."""
        if name in self.known:
            return name
        alike = [ours for ours in self.known if bare(ours) == bare(name)]
        alike = alike or [ours for ours in self.known if common_type(ours) == common_type(name)]
        return alike[0] if len(alike) == 1 else None
