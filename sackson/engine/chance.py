"""The generator for one step of chance. It depends on the seed, the kind of step and its number, and nothing else."""

from hashlib import blake2b
from random import Random

from sackson.engine.state import SETUP


def chance_generator(seed: int, kind: str, number: int) -> Random:
    return (Random if kind == SETUP else _FewBits)(f"{seed}/{kind}/{number}")


class _FewBits(Random):
    """For a roll, which needs a few bits. Seeding Python's own generator takes longer than the move that follows."""

    __slots__ = ("_key",)
    gauss_next = None

    def __init__(self, key: str) -> None:
        self._key = key.encode()

    def getrandbits(self, k: int, /) -> int:
        """Each call hashes the key afresh."""
        self._key = digest = blake2b(self._key).digest()
        if k > 256:
            return self.getrandbits(k - 256) << 256 | int.from_bytes(digest[:32])
        return int.from_bytes(digest[:32]) >> (256 - k)

    def random(self) -> float:
        self._key = digest = blake2b(self._key).digest()
        return (int.from_bytes(digest[:7]) >> 3) * 2**-53
