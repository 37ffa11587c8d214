"""The process in which an author's code runs: `python -m sackson.authoring.process JOB.json`."""

import json
import os
import sys
from pathlib import Path

from sackson.authoring import opening
from sackson.authoring.jobs import Job
from sackson.authoring.worker import Worker
from sackson.editions import default


def main() -> None:
    job = Job(**json.loads(Path(sys.argv[1]).read_text(encoding="utf-8")))
    suffix = Path(job.file).suffix.lower()
    if suffix == ".ipynb":
        # nbformat's validator does without this, which takes seconds to import. The cells run in another process.
        sys.modules["rfc3987_syntax"] = None  # type: ignore[assignment]
        from sackson.authoring import validating

        validating.validate(job)
    else:
        worker = Worker(job)
        if suffix == ".toml":
            opening.check_edition(worker)
        elif job.file:
            worker.check_file()
        else:
            worker.check_matches({name: default().game(name) for name in job.stored.values()})
        worker.finish()
    os._exit(0)  # and wait for no thread that the author's code has left running


if __name__ == "__main__":
    main()
