"""Four lessons of 90 minutes, each written once, as data that a notebook and the app both show."""

from sackson.explorer.lessons.catalogue import LESSONS as LESSONS
from sackson.explorer.lessons.presenter import LessonPresenter as LessonPresenter
