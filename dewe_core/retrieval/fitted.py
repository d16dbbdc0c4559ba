"""The numbers that benchmarks/fit_reranker.py fits, which are kept in data/retrieval."""

import json
from functools import cache
from typing import Any

from dewe_core import paths

FOLDER = paths.SHIPPED_DATA / "retrieval"


@cache
def fitted(name: str) -> dict[str, Any]:
    return json.loads((FOLDER / f"{name}.json").read_bytes())
