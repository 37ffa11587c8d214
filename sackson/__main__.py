"""`python -m sackson` is the `sackson` command."""

from sackson.cli import main

if __name__ == "__main__":
    raise SystemExit(main())
