import pytest

from sackson.archive import Archive
from support.portal import Diarist


@pytest.fixture
def archive(tmp_path):
    with Archive(tmp_path / "archive") as opened:
        yield opened


@pytest.fixture
def holding(archive):
    """Imports these texts, in order, and gives the archive."""

    def hold(*texts):
        for text in texts:
            assert archive.add_text(text).failures == []
        return archive

    return hold


@pytest.fixture(scope="session")
def ours():
    return Archive()


@pytest.fixture(scope="session")
def invented():
    return list(Diarist().samples(400))
