"""What several visitors share: classes that read a page together, and tables at which they play one match.

Everything here belongs to one thread.
"""

__all__: list[str] = []
