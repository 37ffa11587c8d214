"""Thirty students on one `sackson serve`: the time from click to redraw, and whether any click is lost.

One student is a real Chromium at phone size, timed from the click to the changed page. The others speak the same
websocket protocol without drawing, and are timed until the new state is in hand.
It exits with 1 if a click is lost, or if a 95th percentile is over the limit.
"""

import argparse
import asyncio
import statistics
import sys
import tempfile
import time
from pathlib import Path
from random import Random

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))

import sackson
from support import browsing
from support.app import PATIENCE, Visitor, served

LIMIT = 0.250  # seconds, at the 95th percentile
POLL = 0.15  # seconds, as in the front end

CLICKING = """async (root, [seconds, pause]) => {
  const times = [], end = performance.now() + 1000 * seconds;
  while (performance.now() < end) {
    const before = root.dataset.revision, began = performance.now();
    root.querySelector(`[aria-label='Step ${times.length % 20 < 10 ? "forward" : "back"}']`).click();
    await new Promise((resolve) => {
      setTimeout(resolve, 10000);
      const observer = new MutationObserver(() => resolve(observer.disconnect()));
      observer.observe(root, { attributeFilter: ["data-revision"] });
    });
    await new Promise(requestAnimationFrame);
    times.push(root.dataset.revision === before ? null : (performance.now() - began) / 1000);
    await new Promise((resolve) => setTimeout(resolve, 1000 * pause));
  }
  return times;
}"""


class Run:
    """One part's clicks. A click is lost if it gets no answer, or if the answer does not show its effect."""

    def __init__(self, seconds, pause):
        self.seconds, self.pause = seconds, pause
        self.times, self.lost, self.end = [], 0, None

    def begin(self):
        self.end = time.monotonic() + self.seconds

    async def going_on(self, rng):
        await asyncio.sleep(rng.expovariate(1 / self.pause))
        return time.monotonic() < self.end

    async def click(self, tab, took_effect, action, **fields):
        began = time.perf_counter()
        try:
            state = await asyncio.wait_for(tab.send(action, **fields), PATIENCE)
        except TimeoutError:
            self.lost += 1
            return
        self.times.append(time.perf_counter() - began)
        self.lost += bool(state["notice"] and state["notice"]["error"]) or not took_effect(state)

    async def by_itself(self, tab):
        """What a front end sends unasked: ticks, and polls of long work."""
        timed, due, polled = None, None, 0
        while (now := time.monotonic()) < self.end:
            state = tab.state
            if timed != (timed := (state["revision"], state.get("tick"))):
                due = None if timed[1] is None else now + timed[1] / 1000
            if due is not None and now >= due:
                await tab.send("tick", revision=state["revision"])
                timed = None
            elif state.get("lab", {}).get("running") and now - polled > POLL:
                polled = now
                await tab.send("poll")
            await asyncio.sleep(0.03)


async def explorers(address, students, run):
    """Each steps through a match of his own. One in six runs a study, and one in six has search bots play on."""
    names = sackson.game_names()
    tabs = [await Visitor(address).open(f"play?game={names[n % len(names)]}&stored") for n in range(students)]
    watching = tabs[1::7][: students // 6]
    for tab in tabs[::7][: students // 6]:
        await tab.do("lab", what="study", matches=1000, bots="mcts")
    for tab in watching:
        await tab.do("deal", seed=1)
        for seat in range(len(tab.state["table"]["seats"])):
            await tab.do("seat", seat=seat, who="mcts")
        await tab.do("auto", on=True)

    async def student(tab, rng):
        while await run.going_on(rng):
            if tab in watching:
                view = "verbatim" if tab.state["page"]["view"] == "reading" else "reading"
                await run.click(tab, lambda state, view=view: state["page"]["view"] == view, "page", view=view)
            else:
                frame = (tab.state["steps"]["at"] + 1) % (tab.state["steps"]["last"] + 1)
                await run.click(tab, lambda state, frame=frame: state["steps"]["at"] == frame, "go", frame=frame)

    return tabs, student


async def reading(address, students, run):
    """Each marks phrases and types rulings, while the teacher watches the heat map."""
    teacher = Visitor(address)
    desk = await teacher.open(teacher.post("teach", game="constellation", read_first="on"))
    tabs = [await Visitor(address).open(f"class?code={desk.state['invitation']['code']}") for _ in range(students)]
    for tab in tabs:
        await tab.do("join")

    async def student(tab, rng):
        while await run.going_on(rng):
            marks = tab.state["marks"]
            if len(marks) < 12 and (not marks or rng.random() < 0.3):
                first = rng.randrange(170)
                await run.click(tab, lambda state: state["latest"], "mark", first=first, last=first + rng.randrange(8))
            else:
                mark, text = rng.choice(marks)["id"], f"In my game it is {rng.random()}."
                await run.click(tab, lambda s, text=text: text in str(s["marks"]), "ruling", mark=mark, text=text)

    return [*tabs, desk], student


async def tables(address, students, run):
    """Three to a table of VEROQ, with a search bot in the fourth seat. One who cannot move turns the page over."""
    tabs = []
    for number in range(students):
        visitor = Visitor(address)
        if number % 3 == 0:
            path = visitor.post("tables", game="veroq")
        tabs.append(await visitor.open(path))
        await tabs[-1].do("sit", seat=number % 3)
    for tab in tabs[::3]:
        await tab.do("bot", bot="mcts")
        await tab.do("start")

    async def student(tab, rng):
        await tab.until(lambda state: state["stage"] != "seating")
        while await run.going_on(rng):
            if legal := tab.state["table"]["legal"]:
                made = tab.state["steps"]["move"]
                await run.click(tab, lambda s, made=made: s["steps"]["move"] > made, "play", move=rng.choice(legal))
            else:
                view = "verbatim" if tab.state["page"]["view"] == "reading" else "reading"
                await run.click(tab, lambda state, view=view: state["page"]["view"] == view, "page", view=view)

    return tabs, student


async def designing(address, students, run):
    """Pairs play their own version again and again, and give verdicts, while the teacher watches the figures.

    Each also keeps the class's page open, with his group's diary.
    """
    teacher, tabs, pages = Visitor(address), [], []
    desk = await teacher.open(teacher.post("teach", game="constellation"))
    await desk.do("show", tab="matches")
    for number in range(students):
        visitor = Visitor(address)
        pages.append(page := await visitor.open(f"class?code={desk.state['invitation']['code']}"))
        for question in (await page.do("join"))["questions"]:
            await page.do("choose", name=question["name"], reading=question["readings"][0]["name"])
        await page.do("hand_in")
        await page.do("join_group", name=f"Pair {number // 2}")
        await page.do("rule", name="rounds", value=1)
        await page.do("rule", name="markers", value=7 + number // 2 % 5)
        await page.do("version", number=1, name="Short", expects="It is quick.")
        tabs.append(await visitor.open(f"table?code={(await page.do('play_version', number=1))['go_to_table']}"))

    async def student(tab, rng):
        while await run.going_on(rng):
            state = tab.state
            if state["stage"] == "over" and "fun" not in state["verdict"]["said"]:
                said = {"match": state["verdict"]["match"], "about": "fun", "answer": "fun"}
                await run.click(tab, lambda state: state["verdict"], "verdict", **said)
            elif state["stage"] != "playing" and state["mine"] == 0:
                await run.click(tab, bool, "again" if state["stage"] == "over" else "start")
            elif state["stage"] == "playing" and (legal := [m for m in state["table"]["legal"] if m != "end"]):
                await run.click(tab, bool, "play", move=rng.choice(legal))
            else:
                await run.click(tab, bool, "present")

    return [*tabs, *pages, desk], student


def in_chromium(address, run, ready):
    with browsing.chromium() as browser:
        page = browsing.new_page(browser, browsing.PHONE)
        page.goto(f"{address}/play?game=constellation&stored")
        board = browsing.Board(page)
        ready()
        return board.root.evaluate(CLICKING, [run.seconds, run.pause / 4])


async def measured(part, address, options):
    run, ready, loop = Run(options.seconds, options.pause), asyncio.Event(), asyncio.get_running_loop()
    tabs, student = await part(address, options.students - 1, run)
    drawn = asyncio.create_task(
        asyncio.to_thread(in_chromium, address, run, lambda: loop.call_soon_threadsafe(ready.set))
    )
    await asyncio.wait_for(ready.wait(), PATIENCE)
    run.begin()
    clicking = [student(tab, Random(seed)) for seed, tab in enumerate(tabs[: options.students - 1])]
    await asyncio.gather(*clicking, *map(run.by_itself, tabs))
    times = await drawn
    for tab in tabs:
        tab.close()
    return [
        report(f"{part.__name__}, {options.students - 1} sockets", run.times, run.lost),
        report(f"{part.__name__}, Chromium", [each for each in times if each is not None], times.count(None)),
    ]


def report(name, times, lost):
    median, p95 = statistics.median(times), statistics.quantiles(times, n=20, method="inclusive")[-1]
    figures = f"median {1000 * median:4.0f} ms, p95 {1000 * p95:4.0f} ms, slowest {1000 * max(times):4.0f} ms"
    print(f"{name:24} {len(times):5} clicks, {lost} lost, {figures}", flush=True)
    return not lost and p95 < LIMIT


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--students", type=int, default=30)
    parser.add_argument("--seconds", type=float, default=20, help="for each of the four parts")
    parser.add_argument("--pause", type=float, default=1, help="a student's mean time between clicks")
    options, parts = parser.parse_args(), (explorers, reading, tables, designing)
    with tempfile.TemporaryDirectory() as folder, served(folder, "--no-site") as address:
        met = [ok for part in parts for ok in asyncio.run(measured(part, address, options))]
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
