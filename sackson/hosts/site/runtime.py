"""Pyodide, which runs Python in the reader's browser: one pinned release from npm, checksummed and cached.

`python -m sackson.hosts.site.runtime` fills the cache, so that later exports need no network.
"""

import base64
import hashlib
import io
import os
import sys
import tarfile
from contextlib import suppress
from pathlib import Path

from sackson.files import PathLike, write_atomically

VERSION = "314.0.8"
REGISTRY = "https://registry.npmjs.org"
INTEGRITY = "sha512-74Wq1kXOC+CCEzAfxuRAO701nAcCMLjf8NrwvWpu8S41dVMXwXmLQ05dYB+F4e46AdnGo0oq7YHSVUpHsoarLQ=="
SHA256 = {
    "pyodide.mjs": "1bb8cc14f9405aaa7cd4e00c12edd0a8539de9cc026618d6ee5a9663f367dc70",
    "pyodide.asm.mjs": "22514b8be6980e28a02c8b1d6387ce8dfe666fc4edf8d547cff5dce29ff4d972",
    "pyodide.asm.wasm": "e14d49ceca9b4a0e274ea918f3a898de2d3880b6e5573a6cfe1a2267ecc70329",
    "python_stdlib.zip": "2bd3394a145bfbbe5bbc9d9d6ab9136abbb986c6fef6c142b3a2962227aa5c28",
    "pyodide-lock.json": "5dc2fc119108bc148c7457dc86e7675b5c87e1cafd420b9c34c1eaef7b36c010",
}
MAX_BYTES = 20_000_000
PATIENCE = 30  # seconds without a byte

_MODULE = "sackson.hosts.site.runtime"
_PACKAGE = f"pyodide-{VERSION}.tgz"
_WAYS_OUT = f"Give a copy with --pyodide PATH (`npm pack pyodide@{VERSION}` makes one), or use --no-pyodide"


def files(local: PathLike | None = None, *, download: bool = True) -> dict[str, bytes]:
    """The runtime's files by name: from a local package or its unpacked folder, or else the cache or the registry."""
    if local is None:
        cached = _from_cache()
        if not cached and not download:
            raise ValueError(f"Pyodide is not in {cache_file().parent}. `python -m {_MODULE}` fetches it, once")
        return _unpacked(cached or _fetched())
    path = Path(local).expanduser()
    if path.is_dir():
        return {name: _checked(path / name) for name in SHA256}
    package = _read(path)
    if not _is_whole(package):
        raise ValueError(f"{path}: its checksum is not that of the npm package pyodide {VERSION}")
    return _unpacked(package)


def cache_file() -> Path:
    import platformdirs

    return Path(os.environ.get("SACKSON_CACHE") or platformdirs.user_cache_path("sackson", False)) / _PACKAGE


def is_cached() -> bool:
    return _from_cache() is not None


def _from_cache() -> bytes | None:
    with suppress(OSError):
        if _is_whole(package := _read(cache_file())):
            return package
    return None


def _fetched() -> bytes:
    import requests

    registry = os.environ.get("NPM_CONFIG_REGISTRY") or os.environ.get("npm_config_registry") or REGISTRY  # noqa: SIM112
    address = f"{registry.rstrip('/')}/pyodide/-/{_PACKAGE}"
    failed = f"Pyodide could not be fetched from {address.rpartition('@')[2]}"  # a mirror's address can hold a password
    package = bytearray()
    try:
        with requests.get(address, stream=True, timeout=PATIENCE) as response:
            if not response.ok:
                raise ValueError(f"{failed}: it answered {response.status_code} {response.reason}. {_WAYS_OUT}")
            for chunk in response.iter_content(1 << 16):
                package += chunk
                if len(package) > MAX_BYTES:
                    break
    except requests.RequestException as error:
        cause = "its certificate is not trusted" if isinstance(error, requests.exceptions.SSLError) else None
        raise ValueError(f"{failed}: {cause or 'there is no connection, or it broke off'}. {_WAYS_OUT}") from None
    if not _is_whole(bytes(package)):
        raise ValueError(f"{failed}: what came has the wrong checksum, and was thrown away. {_WAYS_OUT}")
    with suppress(OSError):  # a cache that cannot be written costs only another download
        cache_file().parent.mkdir(parents=True, exist_ok=True)
        write_atomically(cache_file(), bytes(package))
    return bytes(package)


def _read(path: Path) -> bytes:
    with path.open("rb") as file:
        return file.read(MAX_BYTES + 1)


def _is_whole(package: bytes) -> bool:
    return "sha512-" + base64.b64encode(hashlib.sha512(package).digest()).decode() == INTEGRITY


def _checked(path: Path) -> bytes:
    if not path.is_file():
        raise ValueError(f"{path.parent}: it is not a copy of Pyodide, since it has no {path.name}")
    data = _read(path)
    if hashlib.sha256(data).hexdigest() != SHA256[path.name]:
        raise ValueError(f"{path}: its checksum is not that of Pyodide {VERSION}")
    return data


def _unpacked(package: bytes) -> dict[str, bytes]:
    with tarfile.open(fileobj=io.BytesIO(package)) as archive:
        members = ((member.name.removeprefix("package/"), archive.extractfile(member)) for member in archive)
        return {name: file.read() for name, file in members if file and name in SHA256}


if __name__ == "__main__":
    try:
        files()
    except ValueError as failure:
        sys.exit(f"sackson: {str(failure).removesuffix(f'. {_WAYS_OUT}')}")
    if not is_cached():
        sys.exit(f"sackson: {cache_file()} could not be written. Name another folder in SACKSON_CACHE")
    print(f"Pyodide {VERSION} is in {cache_file()}")
