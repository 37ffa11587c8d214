import pytest


@pytest.hookimpl(tryfirst=True)
def pytest_cmdline_main(config):
    """Spread a run of all the tests over two processes. A notebook's cells, like a file's tests, stay together."""
    is_whole = not config.option.file_or_dir and not config.option.usepdb and not hasattr(config, "workerinput")
    if is_whole and getattr(config.option, "numprocesses", 0) is None:
        config.option.numprocesses, config.option.dist = 2, "loadfile"
