"""Simulated small RNA sequencing of 16 neuroendocrine tumour types, from two laboratories.

The miRNA names are real. Their levels, cistrons and coordinates are not, except that the markers of Panarelli et al.
are planted. The first laboratory writes old names under label rows, and has calibrators, cistron counts, grades and
qPCR. The second writes current names, and has only the counts and the diagnosis.
"""

from pathlib import Path

import numpy as np
import pandas as pd

from neuro_assets.ingest.mirna_names import resolve

SITES = {"INET": 28, "PanNET": 28, "AppNET": 14, "RNET": 10}
FOREIGN = ("AC", "TC", "LCNEC", "SCLC", "PCC", "PGL", "MCC", "MTC", "NB", "PTA", "PTC", "PitNET")
RELATED = {"TC": "AC", "SCLC": "LCNEC", "PGL": "PCC"}
ABUNDANT = {"miR-375": 15.5, "miR-143": 13.7, "miR-7": 13.4, "miR-21": 13.2}
MARKERS = {
    "miR-615": {"INET": 5.0, "AppNET": 5.0},
    "miR-196a": {"INET": 2.5, "AppNET": 2.5},
    "miR-92b": {"INET": -1.8, "AppNET": -1.8},
    "miR-125b": {"AppNET": 2.4},
    "miR-192": {"INET": 2.0},
    "miR-149": {"AppNET": 2.0},
    "miR-429": {"RNET": 3.0},
    "miR-487b": {"PanNET": 2.4},
    "miR-134": {"PanNET": 2.0},
}
"""log2 fold changes by type."""
GRADE_MARKER, GRADE_EFFECT = "miR-328", -2.5
CISTRONS = (("miR-143", "miR-145"), ("miR-196a", "miR-615"), ("miR-134", "miR-487b"))
CONTENT, CALIBRATOR_FMOL = 25.0, 5.0
OUTLIERS = ("INET 3", "PanNET 5")


class Truth:
    """The miRNAs, their cistrons, and each type's mean log2 level."""

    def __init__(self, rng: np.random.Generator) -> None:
        named = list(dict.fromkeys([*ABUNDANT, *MARKERS, GRADE_MARKER, "miR-145"]))
        pool = [f"miR-{number}{letter}" for number in range(1, 670) for letter in ("", "a", "b")]
        by_accession = {resolve(name).accession: name for name in [*pool, *named] if resolve(name).accession}
        others = [name for name in by_accession.values() if name not in named]
        groups = [*CISTRONS, *(tuple(part) for part in np.array_split(others, len(others) * 2 // 3))]
        groups += [(name,) for name in named if not any(name in group for group in CISTRONS)]
        self.cistron = {name: f"cluster-{group[0].lower()}({len(group)})" for group in groups for name in group}

        base = pd.Series(np.minimum(rng.normal(2.5, 3.5, len(others)), 11), others)
        base = pd.concat([pd.Series(dict.fromkeys(named, 8.0) | ABUNDANT | {"miR-615": 4.0}), base])
        varies = base.index.isin(others)

        def shift(share: float, size: float) -> np.ndarray:
            return rng.normal(0, size, len(base)) * (rng.random(len(base)) < share) * varies

        means = {label: base + shift(0.4, 0.6) for label in SITES}
        for label in FOREIGN:
            means[label] = means[RELATED[label]] + shift(0.3, 0.8) if label in RELATED else base + shift(0.4, 1.6)
        self.means = pd.DataFrame(means).add(pd.DataFrame(MARKERS).T, fill_value=0).loc[base.index]
        self.means.loc[others] = self.means.loc[others].clip(upper=11.5)
        self.stars = [name for name in base.index if resolve(f"{name}*").accession not in ("", *by_accession)]

    def counts(self, samples: pd.DataFrame, rng: np.random.Generator) -> pd.DataFrame:
        """miRNAs by samples, with passenger strands at a fiftieth of their guides."""
        level = self.means[samples["label"]].set_axis(samples.index, axis="columns")
        level += rng.normal(0, 0.8, level.shape)
        for lane in samples["lane"].unique():
            level.loc[:, samples["lane"] == lane] += rng.normal(0, 0.2, (len(level), 1))
        level.loc[GRADE_MARKER] += GRADE_EFFECT * (samples["grade"] == "G2")
        amounts = 2 ** pd.concat([level, (level.loc[self.stars] - 5.6).rename(lambda name: f"{name}STAR")])
        return pd.DataFrame(rng.poisson(amounts / amounts.sum() * samples["depth"]), amounts.index, amounts.columns)


def write(folder: Path) -> None:
    rng = np.random.default_rng(0)
    truth = Truth(rng)
    _write_first(folder, truth, rng)

    samples = _samples({"INET": 10, "PanNET": 10, "AppNET": 6, "RNET": 6, "TC": 4, "MCC": 4}, rng)
    samples.index = pd.Index([f"S{number:02}" for number in range(1, len(samples) + 1)], name="sample")
    truth.means = truth.means.add(rng.normal(0, 0.25, len(truth.means)), axis=0)
    counts = truth.counts(samples, rng).rename(lambda name: resolve(name).name).rename_axis("miRNA")
    counts.to_csv(folder / "second_counts.tsv", sep="\t")
    samples["label"].rename("diagnosis").to_csv(folder / "second_samples.csv")
    (folder / "hsa.gff3").write_text(_coordinates(truth))


def _samples(sizes: dict[str, int], rng: np.random.Generator) -> pd.DataFrame:
    labels = {f"{label} {number}": label for label, size in sizes.items() for number in range(1, size + 1)}
    samples = pd.Series(labels, name="label").rename_axis("Sample").to_frame()
    n, at_site = len(samples), samples["label"].isin(SITES)
    graded = np.where((samples["label"] == "PanNET") & (np.arange(n) % 5 < 2), "G2", "G1")
    return samples.assign(
        lane=np.where(at_site, rng.integers(101, 104, n), rng.integers(103, 108, n)),
        grade=np.where(at_site, graded, ""),
        age=rng.normal(60, 12, n).clip(18, 90).round().astype(int),
        sex=rng.choice(["F", "M"], n),
        depth=rng.lognormal(np.log(1.5e6), 0.6, n),
    )


def _write_first(folder: Path, truth: Truth, rng: np.random.Generator) -> None:
    samples = _samples(SITES | dict.fromkeys(FOREIGN, 7), rng)
    samples.loc[list(OUTLIERS), "depth"] = 1500
    counts = truth.counts(samples, rng).astype(float)
    # A read that fits two miRNAs is split between them.
    counts += 0.5 * (rng.random(counts.shape) < 0.07) * (counts > 0)
    spiked = counts.sum() * CALIBRATOR_FMOL / rng.lognormal(np.log(CONTENT), 0.3, len(samples)) / 10
    calibrators = pd.DataFrame({f"cali_{number:02}": rng.poisson(spiked) for number in range(1, 11)}, samples.index).T
    labels = pd.DataFrame({"Lane_ID": samples["lane"], "Pathological_type": samples["label"] + " "}).T
    table = pd.concat([labels, counts.rename(lambda name: f"hsa-{name}(1)"), calibrators])
    table.rename_axis("Sample").to_csv(folder / "counts.csv")
    cistrons = counts.groupby(lambda name: truth.cistron[name.removesuffix("STAR")]).sum()
    cistrons.rename_axis("Cistron").to_csv(folder / "cistrons.csv")
    samples[["grade", "age", "sex"]].to_csv(folder / "clinical.csv")

    level = np.log2((counts.loc["miR-615"] + 1) / counts.sum())[samples["label"].isin(SITES)]
    u6 = pd.Series(rng.normal(21, 0.8, len(level)), level.index)
    ct = pd.concat({"U6": u6, "hsa-miR-615": u6 - level - 3 + rng.normal(0, 2, len(level))}, names=["Target"])
    wells = ct.repeat(3) + rng.normal(0, 0.15, 3 * len(ct))
    wells.round(2).rename("Ct").swaplevel().to_csv(folder / "qpcr.csv")


def _coordinates(truth: Truth) -> str:
    """GFF3 as miRBase writes it, with the cistrons a megabase apart."""
    place = {cistron: number for number, cistron in enumerate(dict.fromkeys(truth.cistron.values()), 1)}
    lines = ["##gff-version 3", "# Simulated coordinates"]
    for number, (name, cistron) in enumerate(truth.cistron.items()):
        start, hairpin = place[cistron] * 1_000_000 + number * 100, f"MI{number:07}"
        where = f"{start}\t{start + 80}\t.\t+\t."
        lines.append(f"chr1\t.\tmiRNA_primary_transcript\t{where}\tID={hairpin};Name=hsa-{name.lower()}")
        for arm in map(resolve, [name, f"{name}*"] if name in truth.stars else [name]):
            tags = f"ID={arm.accession};Alias={arm.accession};Name={arm.name};Derives_from={hairpin}"
            lines.append(f"chr1\t.\tmiRNA\t{where}\t{tags}")
    return "\n".join(lines) + "\n"
