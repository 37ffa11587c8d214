import pytest

from sackson.hosts.process import ProcessRunner


@pytest.fixture(scope="session")
def runner():
    started = ProcessRunner()
    yield started
    started.close()
