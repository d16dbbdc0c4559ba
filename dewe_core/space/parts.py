"""The parts of a `Space` that are saved. Every field that holds an array or a dataclass is a part."""

from collections.abc import Callable
from dataclasses import dataclass, fields
from pathlib import Path
from typing import Any, get_args, get_origin, get_type_hints

import numpy as np
from numpy.typing import NDArray

from dewe_core.io.storage import is_record, read_record, stored_name, without_none, write_record
from dewe_core.space.space import Space


@dataclass(frozen=True)
class Part:
    attribute: str
    name: str
    """The name of its files."""
    kind: Any
    lazy: bool
    """Whether the space holds a function that gives the part, and not the part itself."""

    @property
    def file(self) -> str:
        """The file that a run has if it has this part."""
        return f"{self.name}.json" if is_record(self.kind) else f"{self.name}.npy"

    def write(self, space: Space, folder: Path) -> None:
        if (held := getattr(space, self.attribute)) is None:
            return
        value = held() if self.lazy else held
        if is_record(self.kind):
            write_record(value, folder / self.name)
        else:
            np.save(folder / self.file, value, allow_pickle=False)

    def read(self, folder: Path) -> Any:
        if is_record(self.kind):
            value = read_record(self.kind, folder / self.name)
        else:
            value = np.load(folder / self.file, allow_pickle=False)
        return (lambda: value) if self.lazy else value


def parts_of(holder: Any) -> list[Part]:
    hints, parts = get_type_hints(holder), []
    for field in fields(holder):
        kind = without_none(hints[field.name])
        lazy = get_origin(kind) is Callable
        kind = get_args(kind)[-1] if lazy else kind
        is_array = get_origin(kind) is get_origin(NDArray[Any])
        if (is_array or is_record(kind)) and field.name != "provenance":  # The manifest holds the provenance.
            parts.append(Part(field.name, stored_name(field), kind, lazy))
    return parts


PARTS = parts_of(Space)
