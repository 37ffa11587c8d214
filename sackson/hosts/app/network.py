"""Where the app listens, the address that students get, and the origins that may open a websocket."""

import ipaddress
import re
import socket
from typing import NamedTuple
from urllib.parse import urlsplit

LOOPBACK = "127.0.0.1"
EVERYWHERE = "0.0.0.0"

_NAME = re.compile(r"[a-z0-9]([a-z0-9._-]*[a-z0-9])?")


class Network(NamedTuple):
    """`public` has no final slash. `others` are further addresses at which this computer may be reached."""

    host: str
    port: int
    public: str
    others: tuple[str, ...] = ()

    @property
    def origins(self) -> list[str]:
        names = [self.host, *self.others] + [LOOPBACK, "localhost"] * (self.host in (EVERYWHERE, LOOPBACK, "localhost"))
        here = (f"{name}:{self.port}" for name in names if name != EVERYWHERE)
        return list(dict.fromkeys([urlsplit(self.public).netloc, *here]))

    @property
    def for_the_teacher(self) -> str:
        """An address that stays the same when this computer joins another network, if there is one."""
        return f"http://{LOOPBACK}:{self.port}" if self.host == EVERYWHERE else self.public

    @property
    def advice(self) -> str | None:
        """What may keep phones from reaching it."""
        listens_here, named_here = _is_loopback(self.host), _is_loopback(urlsplit(self.public).hostname or "")
        if listens_here and named_here:
            return f"Only this computer can reach it. For phones on your network, add --host {EVERYWHERE}."
        if listens_here:
            return f"It listens only on {self.host}. Unless a proxy forwards that address, add --host {EVERYWHERE}."
        if named_here:
            return "No other device can use that address. Join a network, or give this computer's with --public-url."
        if self.others:
            return f"This computer is also at {', '.join(self.others)}. If phones cannot connect, try --public-url."
        return None


def planned(host: str, port: int, public_url: str | None) -> Network:
    host = host.strip().lower()
    if not 1 <= port <= 65535:
        raise ValueError(f"--port must be from 1 to 65535, not {port}")
    if not _NAME.fullmatch(host):
        raise ValueError(f"--host {host!r} is not an IPv4 address or a host's name. {EVERYWHERE} means every network")
    if public_url is not None:
        return Network(host, port, _public(public_url))
    first, *others = (own_addresses() or [LOOPBACK]) if host == EVERYWHERE else [host]
    return Network(host, port, _public(f"http://{first}:{port}"), tuple(others))


def own_addresses() -> list[str]:
    """This computer's IPv4 addresses, those of home and school networks first. Finding them sends nothing."""
    import psutil

    working = {name for name, stats in psutil.net_if_stats().items() if stats.isup}
    found = [
        (name.startswith(("docker", "br-", "veth", "virbr", "vmnet", "vEthernet", "utun", "tun")), address)
        for name, entries in psutil.net_if_addrs().items()
        for address in (ipaddress.IPv4Address(entry.address) for entry in entries if entry.family == socket.AF_INET)
        if name in working and not address.is_loopback and not address.is_link_local
    ]
    return [str(address) for _, address in sorted(found, key=lambda each: (each[0], not each[1].is_private))]


def _public(typed: str) -> str:
    """As a browser writes it in an Origin header."""
    fault = f"--public-url {typed!r} must be like http://192.168.1.20:5006, with no path"
    try:
        parts = urlsplit(typed.strip() if "://" in typed else f"http://{typed.strip()}")
        name, port = parts.hostname or "", parts.port
    except ValueError:
        raise ValueError(fault) from None
    extras = parts.path.strip("/") or parts.query or parts.fragment or parts.username
    if parts.scheme not in ("http", "https") or extras or not _NAME.fullmatch(name) or name == EVERYWHERE:
        raise ValueError(fault)
    usual = port in (None, 80 if parts.scheme == "http" else 443)
    return f"{parts.scheme}://{name}{'' if usual else f':{port}'}"


def _is_loopback(name: str) -> bool:
    return name == "localhost" or re.fullmatch(r"127(\.\d+){3}", name) is not None
