"""The archive's presenter: a finder beside a page."""

from sackson.explorer.archive.presenter import ArchivePresenter as ArchivePresenter
