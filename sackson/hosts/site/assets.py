"""What a site's pages load: styles, scripts, and for its workers Pyodide and our package."""

import io
import json
import zipfile
from collections.abc import Iterator, Mapping
from importlib import metadata
from pathlib import Path

import cloudpickle

from sackson.files import shipped
from sackson.hosts.site import runtime
from sackson.hosts.site.layout import LESSON_STYLES, NOTICE, STYLES, Site
from sackson.screens import front_end

_STATIC = Path(__file__).with_name("static")
_SCRIPTS = ("words.js", "python.js", "stored.js", "stage.js")
_NOT_FOR_A_WORKER = ("commands", "data", "hosts")
_FOR_A_WORKER = ("__init__.py", "parcels.py", "site/__init__.py", "site/inside.py", "site/screens.py")


def add(site: Site, pyodide: Mapping[str, bytes] | None) -> None:
    site.files[".nojekyll"] = b""  # or GitHub Pages would pass the files through Jekyll
    for path, screen in ((STYLES, "reading_room"), (LESSON_STYLES, "lessons")):
        site.files[path] = f"{front_end.stylesheet(screen)}\n{_text('site.css')}".encode()
    settings = _add_python(site, pyodide) if pyodide else {}
    for screen in ("explorer", "reading_room", "lessons"):
        parts = [f"const SITE = {json.dumps(settings)};", front_end.script(_STATIC / "site.js", screen)]
        body = "\n".join([*parts, *map(_text, _SCRIPTS), "siteStart();"])
        # Not a module, which a page that is opened as a file could not load.
        site.files[f"assets/{screen}.js"] = f'(() => {{\n"use strict";\n{body}\n}})();\n'.encode()


def _add_python(site: Site, pyodide: Mapping[str, bytes]) -> dict[str, str]:
    folder, bundle, worker = f"python/pyodide-{runtime.VERSION}/", "python/sackson.zip", "python/worker.js"
    for name, data in pyodide.items():
        site.files[folder + name.replace(".mjs", ".js")] = data  # some servers do not know .mjs as a script
    site.files[bundle] = _zipped(dict(_package()))
    site.files[worker] = _text("worker.js").encode()
    site.files[NOTICE] = _notice().encode("utf-8-sig")
    return {"runtime": folder, "bundle": site.stamped(bundle), "worker": site.stamped(worker)}


def _package() -> Iterator[tuple[str, Path]]:
    ours = Path(__file__).parents[2]
    for name, path in _files(ours):
        if "/static/" not in name and not any(name.startswith(f"{folder}/") for folder in _NOT_FOR_A_WORKER):
            yield f"sackson/{name}", path
    yield from ((f"sackson/hosts/{name}", ours / "hosts" / name) for name in _FOR_A_WORKER)
    yield "sackson/data/edition.toml", shipped("edition.toml")
    yield from ((f"sackson/data/transcriptions/{name}", path) for name, path in _files(shipped("transcriptions")))
    yield from ((f"cloudpickle/{name}", path) for name, path in _files(Path(cloudpickle.__file__).parent))


def _files(folder: Path) -> Iterator[tuple[str, Path]]:
    for path in sorted(folder.rglob("*")):
        name = path.relative_to(folder)
        if path.is_file() and not any(part.startswith(".") or part == "__pycache__" for part in name.parts):
            yield name.as_posix(), path


def _zipped(files: Mapping[str, Path]) -> bytes:
    """With no dates, so that the same files give the same bytes."""
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, path in files.items():
            archive.writestr(zipfile.ZipInfo(name), path.read_bytes(), zipfile.ZIP_DEFLATED)
    return buffer.getvalue()


def _notice() -> str:
    package = metadata.distribution("cloudpickle")
    licence = package.read_text("licenses/LICENSE") or package.read_text("LICENSE") or ""
    return _text("NOTICE.txt").format(pyodide=runtime.VERSION, cloudpickle=package.version) + "\n" + licence


def _text(name: str) -> str:
    return (_STATIC / name).read_text(encoding="utf-8")
