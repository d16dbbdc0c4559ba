"""Where a space came from."""

from dataclasses import dataclass, field, replace
from typing import Any

from dewe_core.corpus.identity import Identity

IMPORTED = "imported"
"""The model of vectors that DEWE did not train. Their name stands in place of a corpus."""


@dataclass(frozen=True)
class Provenance:
    model: str
    corpus: str
    origin: dict[str, str] = field(default_factory=dict)
    """The arguments with which `load_corpus` gives its corpus again; empty if none would."""
    settings: dict[str, Any] = field(default_factory=dict)
    started: str = ""
    """When training started, in ISO 8601. Models that trained together share it."""
    epochs_done: float = 0.0
    seconds: float = 0.0
    fingerprint: str = ""
    """The fingerprint of its corpus's content. It is empty if there was no corpus, or for a version 1 run."""
    dewe_version: str = ""
    """The version of DEWE that trained it. Empty for imported vectors, or for a version 1 run."""
    dictionary: list[Any] = field(default_factory=list)
    """The stored `Identity` of the corpus that lent it entries, if one did."""

    @property
    def title(self) -> str:
        if self.model != IMPORTED:
            return f"{self.model} on {self.corpus}"
        return self.corpus + " (pretrained)" * bool(self.settings.get("pretrained"))

    def as_pretrained(self) -> Provenance:
        return replace(self, settings=self.settings | {"pretrained": True})

    @property
    def identity(self) -> Identity:
        """That of the corpus whose entries it has."""
        if self.dictionary:
            return Identity.parse(self.dictionary)
        return Identity.of(self.corpus, self.origin, self.fingerprint)
