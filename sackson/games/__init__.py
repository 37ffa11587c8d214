"""The games of the default edition. Each folder here is a package that binds its games to names."""

__all__: list[str] = []
