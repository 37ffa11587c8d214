"""What every screen shares: the base of its presenter, the runner for long work, and the front end's common files."""

__all__: list[str] = []
