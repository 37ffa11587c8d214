"""Start JupyterLab with our extension: `python -m sackson.hosts.jupyter SOURCE FOLDER [FLAG...]`.

FOLDER holds the reader's copy of what ships in SOURCE, or is the same folder. None of the reader's settings is written:
`static/` joins the folders that Jupyter searches, and holds only defaults. It also turns off Panel's extension, under
which no widget works again once its notebook's tab has been closed.
"""

import hashlib
import os
import sys
from pathlib import Path

from jupyter_core.paths import jupyter_data_dir

from sackson.hosts.jupyter.server import FOLDER, SOURCE


def main(source: str, folder: str, *flags: str) -> None:
    static = str(Path(__file__).with_name("static"))
    for name in ("JUPYTER_PATH", "JUPYTER_CONFIG_PATH"):
        os.environ[name] = os.pathsep.join(filter(None, [os.environ.get(name), static]))
    os.environ.update({SOURCE: source, FOLDER: folder})
    tabs = Path(jupyter_data_dir(), "sackson", "workspaces", hashlib.sha256(os.fsencode(folder)).hexdigest()[:16])
    os.environ.setdefault("JUPYTERLAB_WORKSPACES_DIR", str(tabs))  # the reader's other work keeps its own layout

    from jupyterlab.labapp import LabApp  # it reads those variables as it is imported

    LabApp.launch_instance(list(flags))  # type: ignore[no-untyped-call]


if __name__ == "__main__":
    main(*sys.argv[1:])
