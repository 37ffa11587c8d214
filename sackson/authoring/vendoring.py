"""How an edition's workflow gets this sackson, which is not on PyPI: by its git address, or as a wheel."""

import base64
import csv
import hashlib
import importlib.metadata
import io
import json
import re
import zipfile
from collections.abc import Iterator
from pathlib import Path
from urllib.parse import urlsplit

from sackson.editions import default, layout, manifest

_PACKAGE = Path(__file__).resolve().parents[1]
_WHEEL = "Wheel-Version: 1.0\nGenerator: sackson\nRoot-Is-Purelib: true\nTag: py3-none-any\n"
_PUBLIC = re.compile(
    r"git\+https://(?:[\w-]+\.)+(?!(?:local|localhost|internal|lan)/)[a-z]{2,}/[\w./~%-]+@[0-9a-f]+", re.ASCII
)


def source() -> str:
    """The git commit that this copy came from, if its address looks public: it has no user, port or local host."""
    origin = json.loads(importlib.metadata.distribution("sackson").read_text("direct_url.json") or "{}")
    address = urlsplit(origin.get("url", ""))._replace(fragment="").geturl()
    pinned = f"git+{address}@{origin.get('vcs_info', {}).get('commit_id', '')}"
    return pinned if _PUBLIC.fullmatch(pinned) and "subdirectory" not in origin else ""


def wheel() -> tuple[str, bytes]:
    """The name and the bytes of a wheel of the files that are running. The same files give the same bytes."""
    installed = importlib.metadata.distribution("sackson")
    stem = f"sackson-{installed.version}"
    held = {name: file.read_bytes() for name, file in _files()}
    for name in ("METADATA", "entry_points.txt"):
        held[f"{stem}.dist-info/{name}"] = (installed.read_text(name) or "").encode()
    held[f"{stem}.dist-info/WHEEL"] = _WHEEL.encode()
    listing, record = io.StringIO(), f"{stem}.dist-info/RECORD"
    rows = [(name, f"sha256={_digest(data)}", len(data)) for name, data in held.items()]
    csv.writer(listing, lineterminator="\n").writerows([*rows, (record, "", "")])
    held[record] = listing.getvalue().encode()
    with zipfile.ZipFile(packed := io.BytesIO(), "w") as archive:
        for name, data in held.items():
            entry = zipfile.ZipInfo(name)
            entry.external_attr = 0o100644 << 16
            archive.writestr(entry, data, zipfile.ZIP_DEFLATED)
    return f"{stem}-py3-none-any.whl", packed.getvalue()


def _files() -> Iterator[tuple[str, Path]]:
    """The package, and from a clone, the content beside it, without any folder that a reader has made there."""
    yield from ((f"sackson/{file.relative_to(_PACKAGE).as_posix()}", file) for file in layout.walk(_PACKAGE))
    ours = default().layout
    if not ours.root.is_relative_to(_PACKAGE):
        content = [ours.root / manifest.NAME, *sorted(ours.notebooks.glob("[!.]*.ipynb"))]
        content += [
            file for folder in (ours.transcriptions, ours.matches, ours.lessons) for file in layout.walk(folder)
        ]
        yield from ((f"sackson/data/{file.relative_to(ours.root).as_posix()}", file) for file in content)


def _digest(data: bytes) -> str:
    return base64.urlsafe_b64encode(hashlib.sha256(data).digest()).rstrip(b"=").decode()
