"""The seam between a screen and its host: a message goes in, and all that there is to draw comes out, as one dict."""

from abc import ABC, abstractmethod
from typing import Any

from sackson.engine.errors import brief

Json = dict[str, Any]


class Presenter(ABC):
    """A subclass keeps `state` up to date. It has no clock, and knows nothing of its host."""

    state: Json

    def handle(self, message: Any) -> Json:
        """Act on a message, and return the new state. A refusal or a fault is part of that state."""
        fields = message if isinstance(message, dict) else {}
        try:
            if not isinstance(fields.get("do"), str):
                raise ValueError(f"{brief(message)} is not a message.")
            self._dispatch(fields["do"], fields)
        except Exception as error:  # a host would show it nowhere
            self._refuse(error, about if isinstance(about := fields.get("name"), str) else None)
        return self.state

    @abstractmethod
    def close(self) -> None:
        """Stop any long work."""

    @abstractmethod
    def _dispatch(self, do: str, fields: Json) -> None:
        """Do what a message asks, or raise."""

    @abstractmethod
    def _refuse(self, error: Exception, about: str | None) -> None:
        """Show why a message failed. `about` is the name of what it was about, if it gave one."""


def not_understood(do: str) -> ValueError:
    return ValueError(f"The message {brief(do)} is unknown, or lacks something.")
