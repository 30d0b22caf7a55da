import numpy as np
import pandas as pd
import pytest

from neuro_assets.studies.overlap import with_found_overlaps
from neuro_assets.warehouse.cohort import Cohort

LEVELS = np.random.default_rng(0).normal(6, 2, (300, 1))


def draw(seed):
    return pd.DataFrame(LEVELS + np.random.default_rng(seed).normal(0, 0.3, (300, 12))).add_prefix(f"s{seed}_")


def cohort(name, values):
    return Cohort(name, pd.DataFrame(index=values.columns), pd.DataFrame(), lambda: values)


@pytest.mark.parametrize(
    "disguise",
    [lambda x: x, lambda x: (2**x * 37).round(), lambda x: x[::-2], lambda x: x.mask(x > 10)],
    ids=["renamed", "another unit", "fewer genes", "missing values"],
)
def test_one_copied_sample_makes_an_overlap(disguise):
    training, values = cohort("training", draw(1)), draw(2).assign(copy=draw(1).iloc[:, 5])
    assert with_found_overlaps(cohort("new", disguise(values)), [training]).overlaps == ("training",)


def test_similar_tumours_or_a_few_genes_make_none():
    training = cohort("training", draw(1))
    for values in (draw(2), draw(1)[:10], draw(2) * 0):
        assert with_found_overlaps(cohort("new", values), [training]).external_to(training)
