"""What the portal prints around a transcription."""

import re
from collections.abc import Iterable

from sackson.diary.dates import TITLE

_REVISION = re.compile(r"Revision as of [^|]{1,40}? by ([^|]{1,60}?)\s*(?=\||Revision as of|$)")
_TITLE_LINE = re.compile(
    r"[\s#*|]*(?:Compare revisions:|Revision:|Notes for|Original title:|Title)?\s*(?=\d{4}_)", re.IGNORECASE
)

FOOTER = frozenset({"back to top", "no notes yet.", "log in", "create account", "project guidelines", "browse items"})


def title(lines: Iterable[str]) -> str | None:
    """The image title, without its `.jpg`, from a line that is there to give it."""
    for line in lines:
        label = _TITLE_LINE.match(line)
        if label and (found := TITLE.match(line, label.end())):
            return found[0]
    return None


def revisers(lines: Iterable[str]) -> tuple[str, ...]:
    """The user names in "Revision as of ... by ..."."""
    return tuple(dict.fromkeys(name for line in lines for name in _REVISION.findall(line)))
