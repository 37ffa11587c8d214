"""axe-core's check of a page, or of a part of one."""

from axe_playwright_python.sync_playwright import Axe


def serious_faults(page, within=None):
    """Each serious or critical fault, as a line. `within` is a locator; by default the whole page is checked."""
    if not page.evaluate("'axe' in window"):
        page.evaluate(Axe().axe_script)
    check = "async (root) => (await axe.run(root, { resultTypes: ['violations'] })).violations"
    violations = (within or page.locator("html")).evaluate(check)
    return [
        f"{violation['id']}: {node['html'][:160]}: {node['failureSummary']}"
        for violation in violations
        if violation["impact"] in ("serious", "critical")
        for node in violation["nodes"]
    ]
