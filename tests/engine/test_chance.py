from collections import Counter

import pytest

from sackson.engine.chance import chance_generator


@pytest.mark.parametrize("kind", ["setup", "roll"])
def test_two_dice_are_fair_and_independent(kind):
    generators = (chance_generator(seed, kind, number) for seed in range(60) for number in range(120))
    counts = Counter((rng.randint(1, 6), int(rng.random() * 6)) for rng in generators)
    assert len(counts) == 36
    assert sum((count - 200) ** 2 / 200 for count in counts.values()) < 66.6  # chi-squared, 35 degrees, at 0.1%


def test_a_roll_can_draw_in_any_way_and_does_so_alike_every_time():
    def draws():
        rng = chance_generator(1, "roll", 2)
        return rng.sample(range(52), 52), rng.gauss(0, 1), rng.getrandbits(0), rng.getrandbits(900).bit_length() > 880

    assert draws() == draws()
    assert draws()[2:] == (0, True)
