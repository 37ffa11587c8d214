"""Invented pages in the portal's shapes. None of their words is Sackson's."""

import html
import io
import json
import re
from datetime import date, timedelta
from itertools import accumulate
from random import Random
from typing import NamedTuple

from sackson.diary.dates import MONTHS, WEEKDAYS
from sackson.diary.readers import stream


class Sample(NamedTuple):
    """A day's wikitext, without its header, and the ways in which a reader may have saved it."""

    day: date
    body: str
    scan: int | None = None

    @property
    def title(self):
        scan = self.scan or self.day.timetuple().tm_yday + 20
        return f"{self.day.year}_Sackson_{scan:03}_{MONTHS[self.day.month - 1]} {self.day.day:02}"

    @property
    def item(self):
        return (self.day.toordinal() - 700_000) * 100 + (self.scan or 0) // 400

    @property
    def wikitext(self):
        day, count = self.day, self.day.timetuple().tm_yday
        header = f"{WEEKDAYS[day.weekday()]} {day.day} {MONTHS[day.month - 1]}".upper()
        lines = [header, f"{day.year} {count}th day - {366 - count} days to come", *self.body.split("\n")]
        return "<br>\n".join(lines)

    @property
    def plain(self):
        return re.sub(r"</?(?:br|u|s)>", "", self.wikitext)

    def item_view(self):
        name = f"{self.title}.jpg"
        return f"{name}\nItem sets\nFull Metadata\nTitle\n{name}\nCreator\nSid Sackson\ntranscription\n{self.plain}"

    def page_view(self, titled=True):
        head = f"{self.title}.jpg: Page #1\nOriginal title: {self.title}.jpg\n" if titled else ""
        flat = " ".join(self.plain.split())
        return f"{head}View notes\n\nTranscription\n\n{flat}\n\nMetadata\n\ntranscription\nEnglish {self.plain}"

    def revision_view(self, saved="9:00:00, 1 May 2022"):
        return (
            f"Revision: {self.title}.jpg\nRevision as of {saved} by Quillon\nReturn to revision history\n"
            f"Wikitext\n{self.wikitext}\nTranscription\n{self.plain}\nBack to top"
        )

    def comparison(self, titled=True, saved="9:00:00, 1 May 2024"):
        """Its body alone, unchanged but for the first line, which lacked its full stops."""
        first, *rest = [f"{line}<br>" for line in self.body.split("\n")]
        head = f"Compare revisions: {self.title}.jpg\n" if titled else ""
        stamps = f"Revision as of 8:00:00, 1 May 2021 by Quillon\nRevision as of {saved} by Tessaly\n"
        rows = [first.replace(".", ""), first, *(line for line in rest for _ in range(2))]
        return f"{head}{stamps}Line 3: Line 3:\n" + "\n".join(rows)

    def html(self):
        rendered = self.wikitext.replace("&", "&amp;")
        return (
            f'<!DOCTYPE html><html><head><title>Scripto</title></head><body><h1 class="post-title"><a>{self.title}.jpg'
            f'</a>: Page #1</h1><div class="copy"><h3>Transcription</h3><p>{rendered}</p></div></body></html>'
        )

    def record(self, root="https://sacksonportal.museumofplay.org"):
        return {
            "@id": f"{root}/api/items/{self.item}",
            "@type": "o:Item",
            "o:id": self.item,
            "o:title": f"{self.title}.jpg",
            "scripto:transcription": [{"type": "literal", "@value": self.plain}],
        }

    def json(self):
        return json.dumps(self.record())

    def exported(self, *older):
        revisions = "".join(
            f"<revision><id>{number}</id><timestamp>2023-01-{number:02}T10:00:00Z</timestamp><contributor>"
            f"<username>Quillon</username></contributor><text>{html.escape(sample.wikitext)}</text></revision>"
            for number, sample in enumerate([*older, self], 1)
        )
        return f"<page><title>10:{self.item}:{self.item + 20}</title><ns>0</ns>{revisions}</page>\n"


def sample(day, body, scan=None):
    return Sample(date.fromisoformat(day), body, scan)


def export(*pages):
    return f'<mediawiki xmlns="http://www.mediawiki.org/xml/export-0.10/">\n{"".join(pages)}</mediawiki>'


class Diarist:
    """Writes pages of about 1.5 KB. Its 40,000 words are as unevenly used as those of real prose."""

    COMMON = (  # noqa: SIM905
        "the a and to of in it with for on he is was that game each player cards board played called letter turn "
        "rules move score points wins pieces dice throw space hand dealt trick deck marker square color idea model"
    ).split()

    def __init__(self, seed=0):
        self._random = random = Random(seed)

        def word():
            syllables = random.choice((1, 2, 2, 3, 3, 4))
            starts = [*"bcdfghklmnprstvw", "ch", "st", "tr", "pl"]
            return "".join(
                random.choice(starts) + random.choice("aeiou") + random.choice(["", *"nrls"]) for _ in range(syllables)
            )

        self.words = list(dict.fromkeys([*self.COMMON, *(word() for _ in range(52_000))]))[:40_000]
        self.games = [f"{word()}{word()}".upper() for _ in range(3000)]
        self.people = [word().title() + "a" for _ in range(600)]
        self._weights = list(accumulate(1 / rank for rank in range(1, len(self.words) + 1)))

    def pick(self, count):
        return self._random.choices(self.words, cum_weights=self._weights, k=count)

    def samples(self, count):
        """A page for each day from 1963 on. After 15,000 days it starts again, with other scans."""
        for number in range(count):
            lap, days = divmod(number, 15_000)
            day = date(1963, 1, 1) + timedelta(days)
            yield Sample(day, self._body(day), lap * 400 + day.timetuple().tm_yday + 20)

    def _body(self, day):
        random = self._random
        words = self.pick(205)
        for at in range(11, len(words), 14):
            words[at - 1] += "."
            words[at] = words[at].title()
        for at in random.sample(range(len(words)), 3):
            words[at] = f"<u>{random.choice(self.games)}</u>"
        for at in random.sample(range(len(words)), 3):
            words[at] = f"<u>{random.choice(self.people)}</u>"
        words[random.randrange(len(words))] = random.choice(["[crossed out]", f"<s>{self.pick(1)[0]}</s>", "[sic]"])
        lines = [" ".join(words[at : at + 9]) for at in range(0, len(words), 9)]
        lines[4] += " num-"
        lines[5] = "ber " + lines[5]
        if day.day % 10 == 5:
            lines.append(f"(cont. on {day.month}/{day.day - 1})")
        elif day.day % 10 == 4:
            lines.insert(-3, f"(cont. from {day.month}/{day.day + 1}) [{day.month}/{day.day + 1}]")
        return "\n".join(lines)


def parse(text):
    """The pages in the text of a saved view."""
    data = text.encode(errors="replace")
    return list(stream(io.BytesIO(data), len(data)))
