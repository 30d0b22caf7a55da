"""The saved outputs of the R scripts in this folder."""

import json
from pathlib import Path


def r_output(script):
    return json.loads((Path(__file__).parent / f"{script}.json").read_text())
