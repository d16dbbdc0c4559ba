"""Fetching a data set from its publisher. Nothing else in DEWE does so unasked."""

import shutil
import subprocess
import tempfile
import zipfile
from contextlib import suppress
from pathlib import Path

import pooch

from dewe_core import paths
from dewe_core.corpus.catalog import NEEDS_PRETRAINED_EXTRA, DataSet
from dewe_core.corpus.sources.formats import read
from dewe_core.errors import DeweError
from dewe_core.io.storage import whole_folder
from dewe_core.progress import Progress, silent

_TIMEOUT_SECONDS = 30
_MODEL_FILES = ["config.json", "model.safetensors", "tokenizer.json", "tokenizer_config.json"]


def download(data_set: DataSet, progress: Progress = silent) -> Path:
    """The set's folder, which appears only once every file has arrived and been checked."""
    if data_set.dictionaries:
        return [download(part, progress) for part in data_set.parts][-1].parent
    if found := data_set.locate():
        return found
    folder = paths.downloads() / data_set.name
    with whole_folder(folder) as draft:
        if data_set.hub_models:
            _fetch_models(data_set, draft, progress)
        elif not _unpack_debian_package(data_set, draft, progress):
            for file in data_set.files:
                _fetch(data_set, file, draft, progress)
        if data_set.kind == "corpus":
            progress(f"Checking {data_set.name}", None)
            _require_readable(data_set, draft)
        if data_set.member:
            _require_member(data_set, draft / data_set.files[0])
    return folder


def _fetch(data_set: DataSet, file: str, folder: Path, progress: Progress) -> None:
    pooch.get_logger().setLevel("WARNING")
    bar = _Bar(f"Downloading {file}", progress)
    downloader = pooch.HTTPDownloader(progressbar=bar, timeout=_TIMEOUT_SECONDS, chunk_size=1 << 16)
    try:
        pooch.retrieve(data_set.url + file, data_set.sha256.get(file), file, folder, downloader=downloader)
    except ValueError as error:
        raise DeweError(f"{data_set.url + file} is not the file that was expected: its checksum differs.") from error
    except OSError as error:  # requests raises these too
        status = getattr(getattr(error, "response", None), "status_code", None)
        cause = f"the server answered {status}" if status else error.strerror or "the connection failed"
        raise DeweError(
            f"Could not download {data_set.url + file}: {cause}. Try again, or put the file in "
            f"{paths.downloads() / data_set.name} yourself."
        ) from error


def _fetch_models(data_set: DataSet, folder: Path, progress: Progress) -> None:
    try:
        from huggingface_hub import snapshot_download
        from huggingface_hub.utils.tqdm import disable_progress_bars
    except ImportError as error:
        raise DeweError(NEEDS_PRETRAINED_EXTRA) from error

    disable_progress_bars()
    for name in data_set.hub_models:
        progress(f"Downloading {name}", None)
        try:
            snapshot_download(name, local_dir=folder / name.split("/")[-1], allow_patterns=_MODEL_FILES)
        except OSError as error:
            raise DeweError(f"Could not download {name} from {data_set.url}. Try again.") from error


def _unpack_debian_package(data_set: DataSet, folder: Path, progress: Progress) -> bool:
    """Unpacking needs no root, and unlike installing it pulls in no dictionary server."""
    if not (data_set.debian_package and shutil.which("apt-get") and shutil.which("dpkg-deb")):
        return False
    progress(f"Fetching Debian's {data_set.debian_package}", None)
    with tempfile.TemporaryDirectory() as scratch:
        try:
            fetch = ["apt-get", "download", data_set.debian_package]
            subprocess.run(fetch, cwd=scratch, check=True, capture_output=True, timeout=4 * _TIMEOUT_SECONDS)
            unpack = ["dpkg-deb", "--extract", *map(str, Path(scratch).glob("*.deb")), scratch]
            subprocess.run(unpack, check=True, capture_output=True)
        except subprocess.SubprocessError:
            return False
        files = [file for name in data_set.also_as for file in Path(scratch).rglob(name)]
        if len(files) != len(data_set.also_as):
            return False
        for file in files:
            shutil.copyfile(file, folder / file.name)
    return True


def _require_readable(data_set: DataSet, folder: Path) -> None:
    """These files have no fixed checksum, and a hotel's login page also arrives as a success."""
    try:
        documents = sum(1 for _ in read(folder))
    except DeweError as error:
        raise DeweError(f"What arrived from {data_set.url} is not {data_set.name}. {error}") from error
    if documents < data_set.least_documents:
        raise DeweError(f"What arrived from {data_set.url} has only {documents:,} documents. Try again.")


def _require_member(data_set: DataSet, file: Path) -> None:
    """A zip's list of files is at its end, so one that has the list arrived whole."""
    with suppress(zipfile.BadZipFile), zipfile.ZipFile(file) as archive:
        if data_set.member in archive.namelist():
            return
    raise DeweError(f"What arrived from {data_set.url} is not a zip that holds {data_set.member}. Try again.")


class _Bar:
    """The part of tqdm's interface that pooch calls."""

    def __init__(self, stage: str, progress: Progress) -> None:
        self.total = self._done = 0
        self._stage, self._progress = stage, progress

    def update(self, size: int) -> None:
        self._done += size
        self._progress(self._stage, min(self._done / self.total, 1) if self.total else None)

    def reset(self) -> None:
        self._done = 0

    def close(self) -> None:
        self._progress(self._stage, 1)
