import socket
from types import SimpleNamespace

import psutil
import pytest

from sackson.cli import main
from sackson.hosts.app.network import planned


@pytest.mark.parametrize(
    ("host", "url", "public", "origins"),
    [
        ("127.0.0.1", None, "http://127.0.0.1:5006", ["127.0.0.1:5006", "localhost:5006"]),
        ("127.0.0.2", None, "http://127.0.0.2:5006", ["127.0.0.2:5006"]),
        ("127.0.0.2", " HTTPS://Class.Example:443/", "https://class.example", ["class.example", "127.0.0.2:5006"]),
        ("127.0.0.2", "class.example:81", "http://class.example:81", ["class.example:81", "127.0.0.2:5006"]),
    ],
)
def test_the_public_address_is_written_as_a_browser_writes_its_origin(host, url, public, origins):
    network = planned(host, 5006, url)
    assert (network.public, network.origins) == (public, origins)


def test_on_every_network_students_get_the_address_of_the_local_one(monkeypatch):
    cards = {"lo": "127.0.0.1", "docker0": "172.17.0.1", "down": "10.0.0.9", "wlan0": "192.168.1.20"}
    entries = {name: [SimpleNamespace(family=socket.AF_INET, address=address)] for name, address in cards.items()}
    monkeypatch.setattr(psutil, "net_if_addrs", lambda: entries)
    monkeypatch.setattr(psutil, "net_if_stats", lambda: {name: SimpleNamespace(isup=name != "down") for name in cards})
    network = planned("0.0.0.0", 5006, None)
    assert (network.public, network.others) == ("http://192.168.1.20:5006", ("172.17.0.1",))
    assert network.for_the_teacher == "http://127.0.0.1:5006"
    assert "localhost:5006" in network.origins and "0.0.0.0:5006" not in network.origins


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--port=70000"], "from 1 to 65535"),
        (["--host=::1"], "not an IPv4 address"),
        (["--public-url=ftp://127.0.0.1"], "must be like"),
        (["--public-url=http://127.0.0.1/class"], "with no path"),
        (["--public-url=http://127.0.0.1:port"], "must be like"),
        (["--max-matches=0"], "from 1 to 100000"),
        (["--archive=nowhere"], "nowhere"),
        (["--site=."], "no play.html"),
        (["--classes=."], "is a folder"),
    ],
)
def test_a_bad_option_is_one_line(options, cause, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    assert main(["serve", "--classes=classes.sqlite", *options]) == 1
    [line] = capsys.readouterr().err.splitlines()
    assert cause in line
