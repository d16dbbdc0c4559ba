"""A compact encoding of any set of a space's terms, for use in a URL."""

import base64
import zlib

import numpy as np

from dewe_core.arrays import Ints


def pack(rows: Ints, size: int) -> str:
    """A compressed bit for each of `size` rows. Half of 50,000 take 8 kB."""
    bits = np.zeros(size, bool)
    bits[rows] = True
    return base64.urlsafe_b64encode(zlib.compress(np.packbits(bits).tobytes(), 9)).decode()


def unpack(text: str, size: int) -> Ints:
    """The rows that `pack` encoded. Any other text gives no rows."""
    try:
        data = zlib.decompressobj().decompress(base64.urlsafe_b64decode(text), size // 8 + 1)
    except ValueError, zlib.error:
        data = b""
    return np.flatnonzero(np.unpackbits(np.frombuffer(data, np.uint8))[:size])
