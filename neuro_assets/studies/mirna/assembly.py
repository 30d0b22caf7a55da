"""Put fitted parts together as a model that can be saved."""

from collections.abc import Sequence

from neuro_assets.catalog.settings.mirna import Settings
from neuro_assets.models.mirna_classifier import Gate, MirnaClassifier, Node
from neuro_assets.studies.mirna.hierarchy import MAX_PER_NODE
from neuro_assets.studies.mirna.profiles import Profiles
from neuro_assets.warehouse.cohort import Cohort

ABUNDANT = 0.03
"""A miRNA with this median share of the reads moves every other share when it is left out."""


def assemble(
    name: str, recipe: str, cohort: Cohort, tumours: Profiles, gate: Gate, nodes: Sequence[Node], settings: Settings
) -> MirnaClassifier:
    accepted = tumours.of(gate.accepted)
    features = sorted({*gate.features, *(feature for node in nodes for feature in node.weights)})
    median_share = accepted.shares[features].median()
    panel = {feature for node in nodes if len(node.weights) <= MAX_PER_NODE for feature in node.weights}
    return MirnaClassifier(
        name=name,
        study="mirna",
        trained_on=(cohort.name,),
        simulated=cohort.simulated,
        recipe=recipe,
        descriptions={label: text for label, text in settings.descriptions.items() if label in gate.accepted},
        floor=settings.floor,
        mean_profile=accepted.values(features, settings.floor).mean().to_dict(),
        required=tuple(sorted({*panel, *median_share.index[median_share >= ABUNDANT]})),
        nodes=tuple(nodes),
        gate=gate,
        min_coverage=settings.min_coverage,
        min_reads=settings.min_reads,
    )
