"""A second reader and writer of model files, which follows docs/model-file.md."""

import io
import struct
import zlib

import numpy as np

import rbfnet

MAGIC = b"\x89RBFNET\n"


def version_of(data):
    assert data[:8] == MAGIC
    return int.from_bytes(data[8:12], "little")


def decode(data):
    assert version_of(data) in (1, 2)
    assert data[-4:] == struct.pack("<I", zlib.crc32(data[:-4]))
    stream, records = io.BytesIO(data[12:-4]), {}

    def count():
        return int.from_bytes(stream.read(8), "little")

    while name := stream.read(count()).decode():
        kind = stream.read(1)[0]
        if kind == 2:
            records[name] = [stream.read(count()).decode() for _ in range(count())]
        else:
            shape = (count(), count()) if kind == 3 else (count(),)
            records[name] = np.frombuffer(stream.read(8 * np.prod(shape)), "<f8" if kind else "<i8").reshape(shape)
    return records


def encode(records, version=None):
    def text(value):
        return struct.pack("<Q", len(value.encode())) + value.encode()

    later = {"network.terms", "network.log_links", "network.recipe.parts"} & set(records)
    data = MAGIC + struct.pack("<I", version or (2 if later else 1))
    for name, value in records.items():
        if isinstance(value, list):
            data += text(name) + struct.pack("<BQ", 2, len(value)) + b"".join(map(text, value))
        else:
            kind = 3 if value.ndim == 2 else int(value.dtype.kind == "f")
            data += text(name) + struct.pack(f"<B{value.ndim}Q", kind, *value.shape) + value.tobytes()
    return data + struct.pack("<I", zlib.crc32(data))


def altered(network, path, records):
    """Return `network` with these of its records replaced, which reaches what the constructor does not take."""
    network.save(path)
    changes = {f"network.{name}": np.asarray(value) for name, value in records.items()}
    path.write_bytes(encode(decode(path.read_bytes()) | changes))
    return rbfnet.load(path)
