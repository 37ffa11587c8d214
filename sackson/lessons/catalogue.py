"""The lessons, by number."""

from sackson.lessons import ambiguities, predictions, race, repairs

LESSONS = {module.LESSON.number: module.LESSON for module in (ambiguities, predictions, repairs, race)}
