"""Whatever a file holds, a reader gives pages that can be shown, or a `ValueError`."""

import io
from random import Random

import pytest

from sackson.diary.display import page_html
from sackson.diary.readers import stream
from support import DATA
from support.portal import parse

SPLINTERS = [
    *b"< > [ ] { } | & ''' '' <u> </u> <s> </s> <br> <!-- --> &#0; &#xD800; \\ud800 \\u0000 null <td> </div>".split(),
    *(b"\n", b"-\n", b"\xff", b"\nTranscription\n", b"\nLine 9: Line 2:\n", b"(cont. from 2/30) [13/13]", b"\n+\n"),
]


def damaged(data, random):
    for _ in range(random.randint(1, 5)):
        start = random.randrange(len(data) + 1)
        end = start + random.choice((0, 0, 1, 20, 300))
        data = data[:start] + random.choice([b"", data[start:end] * 2, *random.sample(SPLINTERS, 3)]) + data[end:]
    return data


@pytest.mark.parametrize("path", sorted((DATA / "pages").glob("[01]*"))[:14], ids=lambda path: path.name)
def test_a_damaged_file_is_read_or_refused(path):
    random, read = Random(path.name), 0
    for _ in range(80):
        data = damaged(path.read_bytes(), random)
        try:
            pages = list(stream(io.BytesIO(data), len(data)))
        except ValueError:
            continue
        for page in pages:
            read += 1
            assert page.text == " ".join(page.text.split())
            assert page_html(page, "verbatim").encode() and page_html(page).encode()
            assert parse(page.to_text())[0].text == page.text
    assert read >= 5
