"""The seeded input of survival.R, and R's answers."""

import json
from pathlib import Path

import numpy as np
import pandas as pd

from neuro_assets.methods.risk_sets import follow_up

R = json.loads(Path(__file__).with_name("survival.json").read_text())
PATIENTS = pd.DataFrame(R["data"])
GENES = np.array(R["genes"])
OUTCOME = follow_up(PATIENTS["time"], PATIENTS["event"])
