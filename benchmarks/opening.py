"""From a ready kernel to a live board, in real JupyterLab: `python benchmarks/opening.py [NOTEBOOK...]`.

The clock runs in the browser, from the kernel's first answer to the first frame that is painted with the board in it.
Each visit is a new page and a new kernel. The peer is a bare ipywidgets button, in a notebook that opens likewise.
"""

import secrets
import statistics
import sys
import tempfile
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))

import nbformat
from playwright.sync_api import Browser

from sackson.authoring.notebooks import KERNEL
from support import browsing, servers

VISITS = 5
NOTEBOOKS = ("start", "constellation", "concensus", "veroq", "outer-limits", "weirdos")
PEER = "bare-button"

STOPWATCH = """window.opening = new Promise((resolve) => {
  let ready;
  const waiting = setInterval(() => {
    const kernel = window.jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel;
    ready ??= kernel?.info.then(() => performance.now());
    if (!ready || !document.querySelector(".sackson[data-revision], .widget-button")) return;
    clearInterval(waiting);
    const stop = async () => resolve([performance.now() - (await ready), performance.now()]);
    requestAnimationFrame(() => setTimeout(stop));
  }, 10);
})"""


def add_the_peer(browser: Browser, lab: servers.Lab) -> None:
    """It is run once by hand, after which it may run unasked."""
    cell = nbformat.v4.new_code_cell("import ipywidgets\nipywidgets.Button()", metadata={"tags": ["live"]})
    nbformat.write(
        nbformat.v4.new_notebook(cells=[cell], metadata={"kernelspec": KERNEL}), lab.folder / f"{PEER}.ipynb"
    )
    page = browsing.new_page(browser)
    browsing.open_notebook(page, lab, f"{PEER}.ipynb")
    with page.expect_response("**/sackson/opening*"):
        page.get_by_role("button", name="Run it").click()
    browsing.stop_kernels(page, lab)
    page.context.close()


def visit(browser: Browser, lab: servers.Lab, name: str) -> list[float]:
    """Milliseconds from the ready kernel, and from asking for the page."""
    page = browsing.new_page(browser, {"width": 1366, "height": 768})
    page.add_init_script(STOPWATCH)
    page.goto(f"{lab.address}/lab/workspaces/{secrets.token_hex(4)}/tree/{name}.ipynb?token={lab.token}")
    if (state := browsing.opened(page)) != "live":
        raise SystemExit(f"{name}.ipynb did not open live: it is {state}")
    times = page.evaluate("window.opening")
    browsing.stop_kernels(page, lab)
    page.context.close()
    return times


def main() -> None:
    names = [*(sys.argv[1:] or NOTEBOOKS), PEER]
    with tempfile.TemporaryDirectory() as folder, browsing.chromium() as browser, servers.jupyter_lab(folder) as lab:
        add_the_peer(browser, lab)
        rounds = [{name: visit(browser, lab, name) for name in names} for _ in range(VISITS)]
    print(
        "| Notebook | From the ready kernel, median | Slowest | From asking for the page, median |\n|---|---|---|---|"
    )
    for name in names:
        ready, whole = zip(*(times[name] for times in rounds), strict=True)
        figures = (statistics.median(ready), max(ready), statistics.median(whole))
        print(f"| {name} |", *(f"{figure / 1000:.1f} s |" for figure in figures))


if __name__ == "__main__":
    main()
