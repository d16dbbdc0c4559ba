"""Refusing work that will not fit in memory, before the system would kill it."""

import sys
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

import psutil

from dewe_core.errors import DeweError

_CONTAINER_LIMITS = ("/sys/fs/cgroup/memory.max", "/sys/fs/cgroup/memory/memory.limit_in_bytes")


def require_memory(needed: float, work: str, fix: str) -> None:
    """`needed` is in bytes, beyond what this process already holds."""
    if needed > (free := max(min(_free_under_each_limit()), 0)):
        raise DeweError(f"{work} needs about {needed / 1e9:,.1f} GB of memory, and {free / 1e9:,.1f} GB is free. {fix}")


def _free_under_each_limit() -> Iterator[int]:
    process, system = psutil.Process(), psutil.virtual_memory()
    held = process.memory_info()
    # macOS compresses other programs' memory when asked for more, so it reports far less than it can give.
    yield max(system.available, system.total * 3 // 4 - held.rss) if sys.platform == "darwin" else system.available
    if sys.platform == "linux":
        if (limit := process.rlimit(psutil.RLIMIT_AS)[0]) != psutil.RLIM_INFINITY:
            yield limit - held.vms
        for file in _CONTAINER_LIMITS:
            with suppress(OSError, ValueError):  # With no limit, the file is missing or says "max".
                yield int(Path(file).read_text()) - held.rss
