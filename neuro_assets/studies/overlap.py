"""Overlaps between cohorts that no spec declares."""

from collections.abc import Iterable
from dataclasses import replace

from neuro_assets.methods.repeated_samples import repeated_samples
from neuro_assets.warehouse.cohort import Cohort


def with_found_overlaps(cohort: Cohort, others: Iterable[Cohort]) -> Cohort:
    """The cohort, with each of `others` that holds a copy of one of its samples among its `overlaps`.

    This finds the same measurements under another name. The same patient measured again must still be declared.
    """
    found = [
        other.name
        for other in others
        if other.modality == cohort.modality and cohort.external_to(other) and _share_a_sample(cohort, other)
    ]
    if not found:
        return cohort
    return replace(cohort, overlaps=(*cohort.overlaps, *found), load_expression=lambda: cohort.expression)


def _share_a_sample(first: Cohort, second: Cohort) -> bool:
    genes = first.expression.index.intersection(second.expression.index)
    return bool(repeated_samples(*(cohort.expression.loc[genes].to_numpy() for cohort in (first, second))).any())
