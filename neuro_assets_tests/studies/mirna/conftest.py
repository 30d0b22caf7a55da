from pathlib import Path

import pandas as pd
import pytest

from neuro_assets import catalog
from neuro_assets.catalog.modalities.mirna import Cohort as Spec
from neuro_assets.catalog.settings.mirna import Settings
from neuro_assets.catalog.spec import read_yaml
from neuro_assets.ingest.mirna_cohort import harmonize_mirna
from neuro_assets.simulate.mirna import write
from neuro_assets.studies.mirna.profiles import mirna_profiles
from neuro_assets.studies.mirna.quality import assess
from neuro_assets.warehouse.cohort import Cohort


@pytest.fixture(scope="module")
def settings():
    return Settings.model_validate(read_yaml(Path(catalog.__file__).parent / "demo/studies/mirna.yaml"))


@pytest.fixture(scope="module")
def simulated(tmp_path_factory, settings):
    """The demo's first cohort and its profiles, without a workspace."""
    write(folder := tmp_path_factory.mktemp("mirna"))
    columns = {"label": "Pathological_type", "lane": "Lane_ID"}
    data = harmonize_mirna(Spec(name="sim", counts=str(folder / "counts.csv"), clinical=[{"columns": columns}]))
    samples = data.samples.set_index("sample").assign(lane=data.clinical.set_index("sample")["value"])
    cohort = Cohort("sim", samples, pd.DataFrame(), lambda: data.counts, scale="counts")
    quality = assess(mirna_profiles(cohort, data.features), settings).reset_index(names="sample")
    return cohort, mirna_profiles(cohort, data.features, quality.assign(cohort=""), data.libraries.assign(cohort=""))
