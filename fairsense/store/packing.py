"""Compresses what is kept for good. A result holds its text and its findings several times."""

from zstandard import (
    DICT_TYPE_RAWCONTENT,
    FRAME_HEADER,
    ZstdCompressionDict,
    ZstdCompressionParameters,
    ZstdCompressor,
    ZstdDecompressor,
)

# These find a repeat up to 128 MB back, and take 16 MB of memory at most for the search.
_WINDOW_LOG, _HASH_LOG = 27, 22


def pack(data: bytes, base: bytes = b"") -> bytes:
    """What the data shares with `base` is only referred to, so unpacking needs the same base."""
    parameters = ZstdCompressionParameters.from_level(
        3,
        source_size=len(data),
        dict_size=len(base),
        window_log=_WINDOW_LOG,
        hash_log=min(_HASH_LOG, max(len(data) + len(base), 1024).bit_length()),
        write_checksum=True,
    )
    return ZstdCompressor(dict_data=_dictionary(base), compression_params=parameters).compress(data)


def unpack(stored: bytes, base: bytes = b"") -> bytes:
    """The first release stored plain JSON, which is given back as it is."""
    if not stored.startswith(FRAME_HEADER):
        return stored
    return ZstdDecompressor(_dictionary(base)).decompress(stored)


def _dictionary(base: bytes) -> ZstdCompressionDict | None:
    return ZstdCompressionDict(base, DICT_TYPE_RAWCONTENT) if base else None
