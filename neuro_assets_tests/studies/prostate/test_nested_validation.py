from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

from neuro_assets.catalog.settings.prostate import Method
from neuro_assets.errors import InputError, Unsuited
from neuro_assets.evaluation.metrics import auc_value
from neuro_assets.evaluation.nested import by_repeat
from neuro_assets.methods.ukin import Network
from neuro_assets.simulate import prostate_truth
from neuro_assets.studies.prostate.discovery import Discovery, compare_groups
from neuro_assets.studies.prostate.nested_validation import nested_predictions, train
from neuro_assets.studies.prostate.recipe import Recipe
from neuro_assets.studies.prostate.training import assemble
from neuro_assets.warehouse.cohort import Cohort
from neuro_assets.warehouse.tables.prostate import SUMMARY_STATISTICS

SETTINGS = Method(training=("first",), sizes=(10, 40), folds=4, repeats=1, trees=5)


def cohort(labels=None, **facts):
    samples, values = prostate_truth.cohort("test", 30, 50)
    samples = samples.assign(kind="tumour", label=samples["label"] if labels is None else labels)
    return replace(Cohort("first", samples, pd.DataFrame(), lambda: values, unit="fpkm"), **facts)


def discovery(labels=None, **settings):
    none = pd.DataFrame(columns=SUMMARY_STATISTICS.column_names)
    network = Network.from_edges(prostate_truth.network())
    return Discovery(assemble([cohort(labels)], "NEPC"), none, network, SETTINGS.model_copy(update=settings))


def shuffled(seed):
    return np.random.default_rng(seed).permutation(cohort().samples["label"])


def test_shuffled_labels_give_chance_unless_genes_are_chosen_before_splitting():
    nested, leaky = [], []
    for seed in range(6):
        found = discovery(shuffled(seed), max_fdr=1, min_log2_fold_change=0.6, alpha=0.9)
        training = found.training
        splits = training.splits(4, 1)
        nested.append(auc_value(training.positive, by_repeat(nested_predictions(found, splits), "default")))
        genes = found.rankings([training.rows])[0][:40]
        leaky.append(auc_value(training.positive, Recipe(training, SETTINGS).out_of_fold(genes, splits)))
    assert abs(np.mean(nested) - 0.5) < 0.08 and np.mean(leaky) > 0.7


def test_a_test_folds_labels_cannot_reach_its_predictions():
    split = discovery().training.splits(4, 1)[0]
    labels = cohort().samples["label"].to_numpy().copy()
    labels[split.test] = np.where(labels[split.test] == "NEPC", "adenocarcinoma", "NEPC")
    pd.testing.assert_frame_equal(
        nested_predictions(discovery(), [split]), nested_predictions(discovery(labels), [split])
    )


def test_labels_without_signal_give_an_empty_model_that_says_so():
    result = train(discovery(shuffled(1)))
    assert result.models[0].genes == () and result.sections[0].text[0].startswith("No gene earns a weight")


def test_the_variant_without_site_genes_does_not_use_them():
    found = discovery(site_genes=tuple(prostate_truth.genes().query("neuroendocrine != 0").index))
    predictions = nested_predictions(found, found.training.splits(4, 1))
    truth = found.training.positive
    assert auc_value(truth, predictions["default"]) > 0.9 and auc_value(truth, predictions["without_liver"]) < 0.7


def test_a_patients_repeated_samples_count_once():
    values, truth = cohort().expression, (cohort().samples["label"] == "NEPC").to_numpy()
    twice = compare_groups(pd.concat([values, values], axis=1), np.tile(truth, 2), np.tile(np.arange(80), 2))
    pd.testing.assert_frame_equal(twice, compare_groups(values, truth, np.arange(80)))


def test_a_summary_of_the_training_patients_is_not_used():
    training = assemble([cohort(name="table", modality="summary", overlaps=("first",)), cohort()], "NEPC")
    assert [each.name for each in training.cohorts] == ["first"] and "table is not used" in training.notes[0]


def test_an_undeclared_copy_of_a_training_cohort_is_counted_once():
    assert len(assemble([cohort(), cohort(name="copy")], "NEPC").samples) == 80


def test_training_that_cannot_work_is_refused():
    with pytest.raises(InputError, match="one unit"):
        assemble([cohort(), cohort(name="second", unit="tpm", load_expression=lambda: -cohort().expression)], "NEPC")
    with pytest.raises(Unsuited, match="0 positive"):
        assemble([cohort()], "SCLC")
