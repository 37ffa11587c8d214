"""An export replaces only its own files, and does so wholly or not at all."""

import errno
import json
from pathlib import Path

import pytest

from sackson.hosts.site import publishing
from sackson.hosts.site.publishing import MANIFEST, publish

OLD = {"index.html": b"old\n", "games/a.html": b"a\n", "gone/b.html": b"b\n"}
NEW = {"index.html": b"new\n", "games/a.html": b"a\n", "fresh/c.html": b"c\n"}


def held(folder):
    return {path.relative_to(folder).as_posix(): path.is_file() and path.read_bytes() for path in folder.rglob("*")}


def files(folder):
    return {name: data for name, data in held(folder).items() if data and name != MANIFEST}


@pytest.fixture
def site(tmp_path):
    publish(tmp_path / "my site", OLD)
    return tmp_path / "my site"


def test_a_second_export_replaces_the_first_and_keeps_all_else(site):
    (site / "CNAME").write_bytes(b"mine")
    (site / "games" / "notes.txt").write_bytes(b"mine too")
    publish(site, NEW)
    assert files(site) == NEW | {"CNAME": b"mine", "games/notes.txt": b"mine too"}
    assert sorted(path.name for path in site.iterdir()) == ["CNAME", "fresh", "games", "index.html", MANIFEST]


@pytest.mark.parametrize("mine", ["index.html", "index.html/inside.txt", "games"])
def test_a_file_in_the_way_is_named_and_nothing_is_written(tmp_path, mine):
    (tmp_path / mine).parent.mkdir(exist_ok=True)
    (tmp_path / mine).write_bytes(b"mine")
    before = held(tmp_path)
    with pytest.raises(ValueError, match=f"{mine.split('/')[0]}.*not from an earlier export"):
        publish(tmp_path, NEW)
    assert held(tmp_path) == before


def test_an_exported_file_that_was_edited_is_neither_replaced_nor_removed(site):
    (site / "gone" / "b.html").write_bytes(b"edited")
    publish(site, NEW)
    assert files(site)["gone/b.html"] == b"edited"
    (site / "index.html").write_bytes(b"edited")
    with pytest.raises(ValueError, match=r"index\.html: it has been changed since it was exported"):
        publish(site, OLD | {"gone/b.html": b"edited"})


def test_line_ends_that_git_changed_are_no_edit(site):
    (site / "index.html").write_bytes(b"old\r\n")
    (site / MANIFEST).write_bytes(b"\xef\xbb\xbf" + (site / MANIFEST).read_bytes().replace(b"\n", b"\r\n"))
    publish(site, NEW)
    assert files(site) == NEW


def test_nothing_is_written_through_a_link(site, tmp_path):
    (tmp_path / "elsewhere").mkdir()
    (site / "fresh").symlink_to(tmp_path / "elsewhere")
    with pytest.raises(ValueError, match="in the way"):
        publish(site, NEW)
    assert held(tmp_path / "elsewhere") == {}


def failing(monkeypatch, at, error):
    """Make one renaming fail. Every file is renamed once as it is written aside, and once into its place."""
    calls, rename = iter(range(1000)), Path.replace

    def replace(path, target):
        if next(calls) == at:
            raise error
        return rename(path, target)

    monkeypatch.setattr(Path, "replace", replace)


@pytest.mark.parametrize("error", [OSError(errno.ENOSPC, "No space left on device"), KeyboardInterrupt()])
@pytest.mark.parametrize("at", range(8))
def test_a_failure_at_any_point_leaves_the_old_site_whole(site, monkeypatch, at, error):
    (site / "mine").mkdir()
    before = held(site)
    failing(monkeypatch, at, error)
    with pytest.raises(type(error)):
        publish(site, NEW)
    assert held(site) == before


def test_a_failed_first_export_leaves_no_folder(tmp_path, monkeypatch):
    failing(monkeypatch, 7, OSError(errno.ENOSPC, "No space left on device"))
    with pytest.raises(OSError, match="No space"):
        publish(tmp_path / "site", NEW)
    assert held(tmp_path) == {}


def test_an_export_that_was_killed_half_way_is_mended_by_the_next(site, tmp_path, monkeypatch):
    halfway, keep = {}, publishing._keep

    def look(target, kept):
        if target.name == "b.html":
            halfway.update(held(site))
        keep(target, kept)

    monkeypatch.setattr(publishing, "_keep", look)
    publish(site, NEW)
    assert (halfway["index.html"], halfway["gone/b.html"]) == (b"new\n", b"b\n")
    for name, data in halfway.items():
        if data:
            (tmp_path / "killed" / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / "killed" / name).write_bytes(data)
    publish(tmp_path / "killed", {"index.html": b"third"})
    assert files(tmp_path / "killed") == {"index.html": b"third"}


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"format": 2, "files": None}, "format 2, newer than"),
        ({"kind": "other"}, "damaged"),
        ({"files": []}, "damaged"),
        ({"format": "one"}, "damaged"),
        ({"files": {"../outside.txt": []}}, "damaged"),
        ({"files": {"/outside.txt": []}}, "damaged"),
    ],
)
def test_a_list_of_files_that_cannot_be_trusted_is_refused(site, change, message):
    (site / MANIFEST).write_text(json.dumps(json.loads((site / MANIFEST).read_text()) | change))
    with pytest.raises(ValueError, match=message):
        publish(site, NEW)
    assert files(site) == OLD
