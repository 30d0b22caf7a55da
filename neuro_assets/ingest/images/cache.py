"""A file of measurements for each case, so that only new and changed cases are extracted."""

import os
from collections.abc import Callable, Iterator
from pathlib import Path

from neuro_assets.catalog.extraction import Extraction
from neuro_assets.ingest.images.measurement import Measurement, measure_case
from neuro_assets.ingest.images.sheet import Case
from neuro_assets.warehouse.hashing import digest
from neuro_assets.warehouse.layout import write_atomically


def measure_cases(
    cases: list[Case], settings: Extraction, folder: Path, version: str, checksum: Callable[[Path], str]
) -> Iterator[tuple[Case, Measurement]]:
    """Each case's measurements, from `folder` if they are there. Afterwards the folder holds no others.

    A file is named after all that determines it: the image's and mask's contents, the settings and the code's
    `version`. It is written as soon as it is known, so an interrupted run goes on where it stopped.
    """
    used = set()
    for case in cases:
        contents = [checksum(path) if path and os.access(path, os.R_OK) else None for path in (case.image, case.mask)]
        file = folder / f"{digest([contents, case.roi, settings.model_dump(), version])}.npz"
        used.add(file)
        measurement = Measurement.read(file)
        if measurement is None:
            measurement = measure_case(case, settings)
            if measurement.features:
                write_atomically(file, measurement.to_bytes())
        yield case, measurement
    for file in set(folder.glob("*.npz")) - used:
        file.unlink(missing_ok=True)
