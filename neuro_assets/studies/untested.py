"""The published claims that nothing in a workspace can test."""

from collections.abc import Collection, Sequence

import pandas as pd

from neuro_assets.discovery import constants_in
from neuro_assets.evaluation import papers
from neuro_assets.evaluation.claims import Claim
from neuro_assets.studies.result import Result
from neuro_assets.warehouse.tables.core import CLAIMS

NO_DATA = "No cohort here has the data that this needs."
UNBUILT = "Nothing built so far tests this; `neuro-assets status` lists what is not built."


def untested(rows: pd.DataFrame, studies: Sequence[str], unfinished: Collection[str]) -> Result:
    """A row for each claim of these studies that `rows` lacks. `unfinished` studies have analyses still to build."""
    seen = set(zip(rows["study"], rows["claim"], strict=True))
    claims = [c for c in constants_in(papers, Claim) if c.study in studies and (c.study, c.name) not in seen]
    return Result(
        {CLAIMS: [claim.untested(None, UNBUILT if claim.study in unfinished else NO_DATA) for claim in claims]}
    )
