"""Four lessons of 90 minutes, each written once, as data that a notebook and the app both show."""

from sackson.lessons.catalogue import LESSONS as LESSONS
from sackson.lessons.presenter import LessonPresenter as LessonPresenter
