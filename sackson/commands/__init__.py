"""One module for each subcommand. Its docstring is its help, and it has `add_arguments(parser)` and `run(options)`.

`run` returns the exit status, and raises `ValueError` or `OSError` for bad input. Every module is imported for every
command, so each loads its heavy libraries inside `run`.
"""

__all__: list[str] = []
