"""The archive's presenter: a finder beside a page."""

from sackson.reading_room.presenter import ArchivePresenter as ArchivePresenter
