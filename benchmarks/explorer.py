"""From a click to the redrawn explorer, in real JupyterLab: `python benchmarks/explorer.py [GAME...]`.

The clock runs in the browser, from the click to the first frame that is painted after the new state has been drawn.
Each click comes a fifth of a second after the last. The peer is a bare ipywidgets button that changes its own label.
"""

import statistics
import sys
import tempfile
from pathlib import Path
from random import Random

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))

import sackson
from support import browsing, servers

CLICKS = 40
STUDIES = 5
LAPTOP = {"width": 1366, "height": 768}

TIMED_CLICK = """(target) => new Promise((resolve) => setTimeout(() => {
  const root = target.closest(".sackson");
  const watcher = new MutationObserver(() => {
    watcher.disconnect();
    requestAnimationFrame(() => setTimeout(() => resolve(performance.now() - start)));
  });
  watcher.observe(root ?? target, root ? { attributeFilter: ["data-revision"] } : { childList: true });
  const start = performance.now();
  target.dispatchEvent(new MouseEvent("click", { bubbles: true }));
}, 200))"""

TIMED_STUDY = """(target) => new Promise((resolve) => {
  const [start, lab] = [performance.now(), target.closest(".sk-lab")];
  new MutationObserver(() => lab.textContent.includes("figures so far") && resolve(performance.now() - start))
    .observe(lab, { subtree: true, childList: true, characterData: true });
  target.click();
})"""

PEER = """import ipywidgets
peer = ipywidgets.Button(description="0")
peer.on_click(lambda button: setattr(button, "description", str(int(button.description) + 1)))
peer"""


def timed_steps(board: browsing.Board) -> list[float]:
    times, ways = [], [board.button(name).element_handle() for name in ("Step forward", "Step back")]
    while len(times) < CLICKS:
        if ways[0].get_attribute("aria-disabled") == "true":
            ways.reverse()
        times.append(ways[0].evaluate(TIMED_CLICK))
    return times


def timed_switches(board: browsing.Board) -> list[float]:
    """Each from the stored match, to a reading of a starred question. The board has no other line to reuse."""
    times, rng = [], Random(0)
    while len(times) < CLICKS:
        board.button("Start afresh…").click()
        board.click("Yes")
        board.turn_to("questions")
        times.append(rng.choice(board(".sk-question input:not(:checked)").all()).evaluate(TIMED_CLICK))
    return times


def timed_moves(board: browsing.Board) -> list[float]:
    """With a person in every seat, so that each redraw is the answer to a click."""
    times, rng = [], Random(0)
    board.choose("Line of play", "0")
    board.click("New deal")
    for name in board(".sk-seat .sk-name").all_inner_texts():
        board.choose(f"Who plays {name}", "person")
    while len(times) < CLICKS:
        if hand_over := board("[data-id=take]").all():
            board.click(hand_over[0])
        elif moves := board(".sk-legal[data-move], button[data-id^=move-]").element_handles():
            times.append(rng.choice(moves).evaluate(TIMED_CLICK))
        elif picks := board(".sk-legal[data-pick]").all():
            picks[0].click()
        elif "win" in board(".sk-status").inner_text():
            board.click("New deal")
        else:
            board.page.wait_for_timeout(50)
    return times


def timed_studies(board: browsing.Board) -> list[float]:
    """To the first figures of a study by random bots. Each Stop ends the process, so each has to start another."""
    times = []
    board("[data-id=lab] > button").click()
    board.root.get_by_label("Matches in a study").select_option("100000")
    for _ in range(STUDIES):
        times.append(board.button("Study these rules").evaluate(TIMED_STUDY))
        board.button("Stop").click()
        board("progress").wait_for(state="detached")
    return times


def report(name: str, *series: list[float]) -> None:
    cells = (f"{statistics.median(times):8.0f}{statistics.quantiles(times, n=20)[-1]:6.0f}" for times in series)
    print(f"{name:24}{''.join(cells)}", flush=True)


def main() -> None:
    print(f"Milliseconds, median and 95th percentile of {CLICKS} clicks, and of {STUDIES} studies")
    print(f"{'':24}{'move':>14}{'step':>14}{'switch':>14}{'first figures':>14}")
    with tempfile.TemporaryDirectory() as folder, browsing.chromium() as browser, servers.jupyter_lab(folder) as lab:
        for name in sys.argv[1:] or sackson.game_names():
            page = browsing.new_page(browser, LAPTOP)
            stored = f"sackson.load('matches/{name.replace('_', '-')}.json')"
            browsing.run_cells(page, lab, f"import sackson\nsackson.explore({stored})")
            board = browsing.Board(page)
            steps, switches, moves = timed_steps(board), timed_switches(board), timed_moves(board)
            report(name, moves, steps, switches, timed_studies(board))
            browsing.stop_kernels(page, lab)
            page.context.close()
        page = browsing.new_page(browser)
        browsing.run_cells(page, lab, PEER)
        peer = page.locator(".widget-button").element_handle()
        report("a bare button", [peer.evaluate(TIMED_CLICK) for _ in range(CLICKS)])


if __name__ == "__main__":
    main()
