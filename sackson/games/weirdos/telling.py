"""Each step of THE WEIRDOS in a sentence, with the question whose reading made it so."""

from collections.abc import Iterator

from sackson.engine import Said, Step
from sackson.games.weirdos import questions
from sackson.games.weirdos.board import DEN, HOME, LETTERS, PASS, place, square


def tell(step: Step) -> Iterator[Said]:
    if step.chance == "setup":
        yield Said("The weirdos are ready. Sackson gives no rules: all of these are conjecture.", questions.PARCHISI)
    elif step.chance == "roll":
        yield _roll(step)
    elif step.move == PASS:
        assert step.seat is not None
        in_den = DEN in step.after["steps"][step.seat]
        yield Said(f"{step.mover} cannot move.", questions.coming_out if in_den else questions.getting_home)
    else:
        yield _move(step)
        yield from _meetings(step)


def _roll(step: Step) -> Said:
    seat, roll = step.after["to_move"], step.after["roll"]
    if step.before["trail"][:1] == [seat]:
        return Said(f"{step.after['names'][seat]} rolls again: a {roll}.", questions.roll_again)
    return Said(f"{step.after['names'][seat]} rolls a {roll}.", questions.PARCHISI)


def _move(step: Step) -> Said:
    _, start, end = step.after["trail"]
    weirdo = f"{step.mover}’s {step.move}"
    if start == DEN:
        return Said(f"{weirdo} comes out to {place(end)}.", questions.coming_out)
    if start + step.after["roll"] > HOME:
        does = "gets home with pips to spare" if end == HOME else f"overshoots, and goes back to {place(end)}"
        return Said(f"{weirdo} {does}.", questions.getting_home)
    return Said(f"{weirdo} {'gets home' if end == HOME else f'moves to {place(end)}'}.", questions.PARCHISI)


def _meetings(step: Step) -> Iterator[Said]:
    seat, _, end = step.after["trail"]
    names = step.after["names"]
    landing = square(seat, len(names), end)
    for rival, name in enumerate(names):
        for letter, was, now in zip(LETTERS, step.before["steps"][rival], step.after["steps"][rival], strict=False):
            if rival == seat or landing is None or square(rival, len(names), was) != landing:
                continue
            if landing in step.after["safe"]:
                yield Said(f"{name}’s {letter} is safe there.", questions.safe_squares)
            elif now == was:
                yield Said(f"It shares the square with {name}’s {letter}.", questions.meeting)
            else:
                yield Said(f"It catches {name}’s {letter}, which goes back to {place(now)}.", questions.meeting)
