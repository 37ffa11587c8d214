"""The explorer without its host: a presenter that takes messages and gives state, and the front end that draws it."""

__all__: list[str] = []
