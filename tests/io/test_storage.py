"""Classes can change with no harm to what was stored."""

from dataclasses import dataclass, field, replace

import numpy as np

from dewe_core.arrays import Floats, Ragged
from dewe_core.io.storage import read_record, write_record
from dewe_core.space.parts import parts_of
from dewe_core.space.space import Space


@dataclass(frozen=True)
class Before:
    names: list[str]
    rows: Ragged
    dropped: int = 3


@dataclass(frozen=True)
class After:
    rows: Ragged
    labels: list[str] = field(default_factory=list, metadata={"stored_as": "names"})
    language: str = "en"
    senses: Ragged | None = None


BEFORE = Before(["a"], Ragged(np.arange(3), np.array([0, 3])))


def test_fields_can_be_added_renamed_and_removed(tmp_path):
    write_record(BEFORE, tmp_path / "part")
    after = read_record(After, tmp_path / "part")
    assert (after.labels, after.language, after.senses, after.rows.values.tolist()) == (["a"], "en", None, [0, 1, 2])
    write_record(replace(after, senses=after.rows), tmp_path / "part")
    assert read_record(After, tmp_path / "part").senses.starts.tolist() == [0, 3]


@dataclass(frozen=True, eq=False)
class Larger(Space):
    frequencies: Floats | None = None
    senses: Before | None = None


def test_a_new_field_of_a_space_is_a_saved_part(primer_space, tmp_path):
    space = Larger(
        primer_space.lexicon, primer_space.vectors, primer_space.provenance, frequencies=np.ones(2), senses=BEFORE
    )
    frequencies, senses = parts_of(Larger)[-2:]
    for part in (frequencies, senses):
        part.write(space, tmp_path)
    assert sorted(file.name for file in tmp_path.iterdir()) == ["frequencies.npy", "senses.json", "senses.npz"]
    assert frequencies.read(tmp_path).tolist() == [1, 1] and senses.read(tmp_path).names == ["a"]
