"""Getting Pyodide. A small package on a registry of our own stands in for it."""

import base64
import hashlib
import io
import tarfile

import pytest

from sackson.cli import main
from sackson.hosts.site import export, runtime
from support.exported import hosting
from support.servers import free_port

FILES = {name: f"the file {name}".encode() for name in runtime.SHA256}


@pytest.fixture
def package(tmp_path, monkeypatch):
    path = tmp_path / "registry" / "pyodide" / "-" / f"pyodide-{runtime.VERSION}.tgz"
    path.parent.mkdir(parents=True)
    with tarfile.open(path, "w:gz") as archive:
        for name, data in (FILES | {"console.html": b"not needed"}).items():
            member = tarfile.TarInfo(f"package/{name}")
            member.size = len(data)
            archive.addfile(member, io.BytesIO(data))
    digest = base64.b64encode(hashlib.sha512(path.read_bytes()).digest()).decode()
    monkeypatch.setattr(runtime, "INTEGRITY", f"sha512-{digest}")
    monkeypatch.setattr(runtime, "SHA256", {name: hashlib.sha256(data).hexdigest() for name, data in FILES.items()})
    return path


@pytest.fixture(autouse=True)
def registry(package, tmp_path, monkeypatch):
    with hosting(tmp_path / "registry") as server:
        monkeypatch.setenv("NPM_CONFIG_REGISTRY", f"{server.address}/")
        monkeypatch.setenv("SACKSON_CACHE", str(tmp_path / "cache"))
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        yield server


def test_it_is_fetched_once_and_again_only_if_the_cache_is_spoilt(registry):
    assert not runtime.is_cached()
    assert runtime.files() == runtime.files() == runtime.files(download=False) == FILES
    assert registry.asked == [f"/pyodide/-/pyodide-{runtime.VERSION}.tgz"]
    runtime.cache_file().write_bytes(b"cut short")
    assert runtime.files() == FILES
    assert len(registry.asked) == 2


def test_a_cache_that_cannot_be_written_does_not_stop_an_export(tmp_path):
    (tmp_path / "cache").write_text("a file")
    assert runtime.files() == FILES


def test_a_wrong_checksum_is_refused_and_not_kept(package):
    package.write_bytes(package.read_bytes() + b"\0")
    with pytest.raises(ValueError, match="wrong checksum"):
        runtime.files()
    assert not runtime.cache_file().exists()


def test_a_registry_that_lacks_it_is_named(registry):
    registry.missing.append(".tgz")
    with pytest.raises(ValueError, match=f"{registry.address}.*answered 404"):
        runtime.files()


def test_with_no_network_the_command_says_what_to_do_and_writes_nothing(tmp_path, monkeypatch, capsys):
    monkeypatch.setenv("NPM_CONFIG_REGISTRY", f"http://me:secret@127.0.0.1:{free_port()}")
    assert main(["export", str(tmp_path / "site")]) == 1
    [line] = capsys.readouterr().err.splitlines()
    assert all(words in line for words in ("no connection", "--pyodide PATH", "--no-pyodide"))
    assert "secret" not in line
    assert not (tmp_path / "site").exists()


def test_with_downloads_off_nothing_is_asked_for(registry, tmp_path):
    with pytest.raises(ValueError, match="Pyodide is not in"):
        export(tmp_path / "site", download=False)
    assert registry.asked == []


def test_a_local_copy_is_checked_whether_packed_or_not(registry, package, tmp_path):
    for name, data in FILES.items():
        (tmp_path / name).write_bytes(data)
    assert runtime.files(package) == runtime.files(tmp_path) == FILES
    (tmp_path / "pyodide.mjs").write_text("another release")
    for path, message in [
        (tmp_path, "pyodide.mjs: its checksum is not"),
        (tmp_path / "pyodide.mjs", "not that of the npm package"),
        (package.parent, "it has no pyodide.mjs"),
    ]:
        with pytest.raises(ValueError, match=message):
            runtime.files(path)
    assert registry.asked == []


@pytest.mark.parametrize(
    ("arguments", "message"),
    [(["a file"], "it is a file"), ([""], "empty name"), (["site", "--pyodide", "absent.tgz"], "absent.tgz: No such")],
)
def test_bad_arguments_are_refused_before_anything_is_fetched(
    registry, tmp_path, monkeypatch, capsys, arguments, message
):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "a file").write_text("mine")
    assert main(["export", *arguments]) == 1
    assert message in capsys.readouterr().err
    assert registry.asked == []
