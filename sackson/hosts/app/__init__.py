"""The Panel app that `sackson serve` runs. docs/teaching.md describes it."""

__all__: list[str] = []
