"""Thin shells around a presenter. Each imports its own libraries, so none is loaded until it is used."""

__all__: list[str] = []
