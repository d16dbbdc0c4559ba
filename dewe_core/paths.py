"""Where things are on disk."""

import os
from pathlib import Path

import platformdirs

_PACKAGE = Path(__file__).resolve().parent

APP_ROOT = _PACKAGE / "_app" if (_PACKAGE / "_app").is_dir() else _PACKAGE.parent
"""The folder with app.py, pages/ and data/: the checkout, or their copy inside a wheel."""

SHIPPED_DATA = APP_ROOT / "data"


def home() -> Path:
    """The writable folder for runs, downloads and caches."""
    return Path(os.environ.get("DEWE_HOME") or platformdirs.user_data_dir("dewe")).expanduser()


def compiled() -> Path:
    """Where numba may keep what it compiles: beside the code, unless that is read-only."""
    return _PACKAGE / "__pycache__" if os.access(_PACKAGE, os.W_OK) else home() / "cache" / "compiled"


def downloads() -> Path:
    return home() / "data"


def own_corpora() -> Path:
    """Where crawls and uploads are kept."""
    return home() / "corpora"


def data_folders() -> list[Path]:
    """The folders that may hold data sets, in the order of search."""
    shared = os.environ.get("DEWE_DATA")
    return [Path(shared).expanduser(), downloads()] if shared else [downloads()]
