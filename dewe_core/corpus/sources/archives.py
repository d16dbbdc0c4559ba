"""Reading text files out of a tarball. Nothing is unpacked, so no member's path is ever followed."""

import tarfile
from collections.abc import Iterator
from pathlib import Path, PurePosixPath


def members(archive: Path, endings: tuple[str, ...]) -> Iterator[tuple[str, str]]:
    """The bare name and the text of each file whose name has one of these endings."""
    with tarfile.open(archive, "r:*") as tar:
        for member in tar:
            name = PurePosixPath(member.name).name
            wanted = member.isfile() and name.endswith(endings) and not name.startswith("._")
            if wanted and (stream := tar.extractfile(member)):
                yield name, stream.read().decode()
