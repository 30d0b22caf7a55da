"""Simulated three-phase CT of pancreatic tumours, with a texture that follows the grade.

Each tumour is a lumpy ellipsoid filled with smoothed noise. Higher grades have coarser texture: clearly in the plain
phase, less in the arterial and hardly in the venous. They are also larger, and more often at a high T stage or with a
dilated duct. Three cases have a faulty mask, to show how they are excluded.
"""

from pathlib import Path

import numpy as np
import pandas as pd
from scipy import ndimage

PATIENTS = 70
SHAPE, SPACING = (9, 36, 36), (2.5, 0.8, 0.8)
PHASES = {"plain": (40, 42, 1.0), "arterial": (100, 150, 0.4), "venous": (95, 115, 0.15)}
"""The Hounsfield units of pancreas and tumour, and how strongly the grade sets the texture."""
FAULTY_MASKS = {("SIM007", "venous"): "empty", ("SIM021", "arterial"): "two_labels", ("SIM033", "venous"): "elsewhere"}


def write(folder: Path) -> None:
    """`cases.csv`, `clinical.csv`, and the images and masks as NRRD."""
    generator = np.random.default_rng(7)
    clinical = _patients(generator)
    cases = []
    for patient, grade, size in zip(clinical["patient"], clinical["grade"], clinical["size_mm"], strict=True):
        mask = _tumour(generator, size)
        write_nrrd(folder / patient / "mask.nrrd", mask)
        for phase, (pancreas, tumour, effect) in PHASES.items():
            coarseness = 0.6 * np.exp(0.6 * effect * (grade != "G1") + generator.normal(0, 0.18))
            inside = tumour + generator.normal(0, 6) + 18 * _noise(generator, coarseness)
            image = np.where(mask, inside, pancreas + 8 * _noise(generator, 1.5)) + generator.normal(0, 4, SHAPE)
            write_nrrd(folder / patient / f"{phase}.nrrd", image.round())
            name = FAULTY_MASKS.get((patient, phase), "mask")
            if name != "mask":
                _write_faulty(folder / patient / f"{name}.nrrd", mask)
            cases.append((patient, phase, f"{patient}/{phase}.nrrd", f"{patient}/{name}.nrrd"))
    pd.DataFrame(cases, columns=["patient", "phase", "image", "mask"]).to_csv(folder / "cases.csv", index=False)
    clinical.to_csv(folder / "clinical.csv", index=False)


def write_nrrd(path: Path, voxels: np.ndarray, origin: float = 0) -> None:
    """Written by hand, so that the demo can be simulated without the imaging extra."""
    z, y, x = SPACING
    header = (
        "NRRD0004\n# simulated\ntype: int16\ndimension: 3\nspace: left-posterior-superior\n"
        f"sizes: {' '.join(map(str, voxels.shape[::-1]))}\nspace directions: ({x},0,0) (0,{y},0) (0,0,{z})\n"
        f"space origin: ({origin},0,0)\nendian: little\nencoding: raw\n\n"
    )
    path.parent.mkdir(exist_ok=True)
    path.write_bytes(header.encode() + voxels.astype("<i2").tobytes())


def _write_faulty(path: Path, mask: np.ndarray) -> None:
    labels = mask * (path.stem != "empty")
    labels = labels + (path.stem == "two_labels") * 2 * (np.indices(SHAPE).sum(axis=0) < 4)
    write_nrrd(path, labels, origin=200 * (path.stem == "elsewhere"))


def _patients(generator: np.random.Generator) -> pd.DataFrame:
    grade = generator.choice(["G1", "G2", "G3"], PATIENTS, p=[0.46, 0.44, 0.10])
    high = grade != "G1"

    def sometimes(in_low: float, in_high: float, yes: str, no: str) -> np.ndarray:
        return np.where(generator.random(PATIENTS) < np.where(high, in_high, in_low), yes, no)

    return pd.DataFrame(
        {
            "patient": [f"SIM{number:03}" for number in range(1, PATIENTS + 1)],
            "grade": grade,
            "age": generator.integers(30, 78, PATIENTS),
            "sex": sometimes(0.5, 0.5, "female", "male"),
            "t_stage": sometimes(0.2, 0.6, "T3", "T2"),
            "duct_dilatation": sometimes(0.15, 0.5, "yes", "no"),
            "margin": sometimes(0.2, 0.45, "poorly defined", "well defined"),
            "size_mm": np.clip(generator.normal(13 + high, 2.5), 8, 20).round(1),
        }
    )


def _noise(generator: np.random.Generator, sigma: float) -> np.ndarray:
    """Unit-variance noise, smoothed over `sigma` millimetres."""
    field = ndimage.gaussian_filter(generator.normal(size=SHAPE), np.divide(sigma, SPACING), mode="wrap")
    return field / field.std()


def _tumour(generator: np.random.Generator, diameter: float) -> np.ndarray:
    offsets = (np.indices(SHAPE).T - (np.array(SHAPE) - 1) / 2) * SPACING
    distance = np.linalg.norm(offsets / generator.uniform(0.8, 1, 3), axis=-1).T
    return distance < diameter / 2 * (1 + 0.07 * _noise(generator, 2.5))
