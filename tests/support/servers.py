"""Servers of our own, on loopback, which stop when their block ends."""

import os
import secrets
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager, nullcontext, suppress
from pathlib import Path
from typing import NamedTuple

START_SECONDS = 90


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


@contextmanager
def serving(command, port, log=None, **popen):
    """Run a command that listens on a port, and give its address. `log` is an open file for all that it prints."""
    with nullcontext(log) if log else tempfile.TemporaryFile("w+") as log:
        process = subprocess.Popen(
            command, stdin=subprocess.DEVNULL, stdout=log, stderr=log, start_new_session=True, **popen
        )
        try:
            deadline = time.monotonic() + START_SECONDS
            while not _listening(port):
                if process.poll() is not None or time.monotonic() > deadline:
                    log.seek(0)
                    raise RuntimeError(f"{command} did not start:\n{log.read()}")
                time.sleep(0.1)
            yield f"http://127.0.0.1:{port}"
        finally:
            process.terminate()
            with suppress(subprocess.TimeoutExpired):
                process.wait(10)
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)
            process.wait()


def _listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


class Lab(NamedTuple):
    address: str
    token: str
    folder: Path
    home: Path

    def forget_boards(self):
        """Or a board would open where an earlier test left it."""
        shutil.rmtree(self.home / "sackson" / "boards", ignore_errors=True)


@contextmanager
def jupyter_lab(folder, sackson=(sys.executable, "-m", "sackson"), *flags, home=None):
    """JupyterLab as `sackson notebooks` starts it, with none of the user's settings and no calls home.

    `flags` go before the folder. `home` is a folder for what Jupyter keeps from one start to the next.
    """
    port, token = free_port(), secrets.token_hex(16)
    with nullcontext(str(home)) if home else tempfile.TemporaryDirectory() as home:
        Path(home, "jupyter_server_config.py").write_text(
            "c.ServerApp.ip = '127.0.0.1'\n"
            "c.ServerApp.port_retries = 0\n"
            "c.LabApp.news_url = None\n"
            "c.LabApp.extension_manager = 'readonly'\n"
            "c.LabApp.expose_app_in_browser = True\n"
            "c.LabApp.check_for_updates_class = 'jupyterlab.NeverCheckForUpdate'\n"
        )
        folders = ("JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "JUPYTER_RUNTIME_DIR", "IPYTHONDIR")
        environment = os.environ | dict.fromkeys(folders, home) | {"JUPYTER_TOKEN": token}
        command = [*sackson, "notebooks", *flags, str(folder), "--no-browser", f"--port={port}"]
        with serving(command, port, env=environment, cwd=home) as address:
            yield Lab(address, token, Path(folder), Path(home))


@contextmanager
def panel_page(script):
    """`panel serve` on one script. Gives the page's address."""
    port = free_port()
    command = [sys.executable, "-m", "panel", "serve", str(script), "--address=127.0.0.1", f"--port={port}"]
    environment = os.environ | {"PYTHONPATH": str(Path(__file__).parents[1])}
    with serving([*command, f"--allow-websocket-origin=127.0.0.1:{port}"], port, env=environment) as address:
        yield f"{address}/{Path(script).stem}"
