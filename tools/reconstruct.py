"""Find the matches that the notebooks open on: `python tools/reconstruct.py [--check] [NAME...]`.

The diary records outcomes, not moves. Each module in `reconstructions/` has `FINDERS`: for each stored match, a
function that searches seeds in order for one that fits the page, and comments on its turning points.
"""

import argparse
import runpy
from pathlib import Path

from sackson.engine import record
from sackson.files import shipped


def main() -> int:
    modules = sorted(Path(__file__).with_name("reconstructions").glob("*.py"))
    finders = {name: find for path in modules for name, find in runpy.run_path(str(path))["FINDERS"].items()}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", help=f"any of {', '.join(finders)}; all by default")
    parser.add_argument("--check", action="store_true", help="write nothing, and fail if a stored match differs")
    options = parser.parse_args()
    if unknown := sorted(set(options.names) - set(finders)):
        parser.error(f"there is no finder for {', '.join(unknown)}")
    stale = 0
    for name in options.names or finders:
        match, path = finders[name](), shipped("notebooks") / "matches" / f"{name}.json"
        if not options.check:
            match.save(path)
        same = path.exists() and path.read_text(encoding="utf-8") == record.dumps(match)
        stale += not same
        print(f"{path.name}: seed {match.seed}, {match!r}" + " DIFFERS from the stored match" * (not same))
    return 1 if stale else 0


if __name__ == "__main__":
    raise SystemExit(main())
