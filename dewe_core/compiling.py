"""Compiling with numba once, and keeping the result on disk."""

import zlib
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

from numba import njit
from numba.core import config

from dewe_core import paths


def compiled(depends_on: Sequence[Path] = (), **options: Any) -> Callable[[Callable[..., Any]], Any]:
    """A decorator for a function that releases the GIL, and whose cache works in a read-only install too.

    numba notices edits only to the function's own file, so the cache is named for the others that it `depends_on`.
    """
    version = zlib.crc32(b"".join(file.read_bytes() for file in depends_on))

    def decorate(function: Callable[..., Any]) -> Any:
        usual = config.CACHE_DIR
        config.CACHE_DIR = str(Path(usual or paths.compiled()) / f"kernels-{version:x}")
        try:
            return njit(nogil=True, cache=True, **options)(function)
        finally:
            config.CACHE_DIR = usual

    return decorate
