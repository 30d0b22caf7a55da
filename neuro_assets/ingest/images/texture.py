"""Texture matrices and the surface mesh, computed by Nyxus and renamed to IBSI tags.

Co-occurrence and run-length features are averaged over directions (4 in a slice, 13 in a volume) at distance one.
Nyxus takes volumes only as files, which is why this module is not among the methods.
"""

from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import SimpleITK as sitk
from numpy.typing import NDArray
from nyxus import Nyxus, Nyxus3D

GLCM = {
    "joint_max": "JMAX",
    "joint_avg": "JAVE",
    "joint_var": "JVAR",
    "joint_entr": "JE",
    "diff_avg": "DIFAVE",
    "diff_var": "DIFVAR",
    "diff_entr": "DIFENTRO",
    "sum_entr": "SUMENTROPY",
    "energy": "ASM",
    "contrast": "CONTRAST",
    "inv_diff": "ID",
    "inv_diff_norm": "IDN",
    "inv_diff_mom": "IDM",
    "inv_diff_mom_norm": "IDMN",
    "inv_var": "IV",
    "corr": "CORRELATION",
    "auto_corr": "ACOR",
    "clust_tend": "CLUTEND",
    "clust_shade": "CLUSHADE",
    "clust_prom": "CLUPROM",
}
"""Sum average, sum variance and dissimilarity are left out as copies of other features."""
GLRLM = {
    "sre": "SRE",
    "lre": "LRE",
    "lgre": "LGLRE",
    "hgre": "HGLRE",
    "srlge": "SRLGLE",
    "srhge": "SRHGLE",
    "lrlge": "LRLGLE",
    "lrhge": "LRHGLE",
    "glnu": "GLN",
    "glnu_norm": "GLNN",
    "rlnu": "RLN",
    "rlnu_norm": "RLNN",
    "r_perc": "RP",
    "gl_var": "GLV",
    "rl_var": "RV",
    "rl_entr": "RE",
}
GLSZM = {
    "sze": "SAE",
    "lze": "LAE",
    "lgze": "LGLZE",
    "hgze": "HGLZE",
    "szlge": "SALGLE",
    "szhge": "SAHGLE",
    "lzlge": "LALGLE",
    "lzhge": "LAHGLE",
    "glnu": "GLN",
    "glnu_norm": "GLNN",
    "zsnu": "SZN",
    "zsnu_norm": "SZNN",
    "z_perc": "ZP",
    "gl_var": "GLV",
    "zs_var": "ZV",
    "zs_entr": "ZE",
}
NGTDM = {name: name.upper() for name in ("coarseness", "contrast", "busyness", "complexity", "strength")}
NYXUS_NAMES = {
    **{f"cm_{tag}": f"GLCM_{name}_AVE" for tag, name in GLCM.items()},
    **{f"rlm_{tag}": f"GLRLM_{name}_AVE" for tag, name in GLRLM.items()},
    **{f"szm_{tag}": f"GLSZM_{name}" for tag, name in GLSZM.items()},
    **{f"ngt_{tag}": f"NGTDM_{name}" for tag, name in NGTDM.items()},
}
OUT_OF_TOLERANCE = {2: "cm_diff_entr", 3: "ngt_busyness"}
"""By dimension, what Nyxus 0.12 gets wrong on IBSI's phantoms, besides the two measures of information correlation."""


def texture(levels: NDArray[np.uint16], masks: NDArray[np.bool_]) -> dict[str, NDArray[np.float64]]:
    """The texture features of a stack of slices or volumes, with grey levels from 1 and a mask each."""
    tags = [tag for tag in NYXUS_NAMES if tag != OUT_OF_TOLERANCE[levels.ndim - 1]]
    if levels.ndim == 4:
        return dict(zip(tags, _measure_volumes(_names(tags), levels, masks).T, strict=True))
    # Nyxus's 2D code splits large zones and so fails IBSI's CT phantom. Its 3D code is right, also on a single slice.
    zones, others = [tag for tag in tags if tag.startswith("szm")], [tag for tag in tags if not tag.startswith("szm")]
    table = _slice_engine(_names(others)).featurize(levels, masks.astype(np.uint16))[list(_names(others))]
    values = np.hstack([table.to_numpy(float), _measure_volumes(_names(zones), levels[:, None], masks[:, None])])
    return dict(zip(others + zones, values.T, strict=True))


def mesh_volume_and_area(mask: NDArray[np.bool_], step: float) -> tuple[float, float]:
    """Of the marching-cubes surface of a mask whose voxels are cubes of `step` millimetres."""
    volume, area = _measure_volumes(("MESH_VOLUME", "AREA"), mask[None].astype(np.uint16), mask[None])[0]
    return volume * step**3, area * step**2


def _names(tags: list[str]) -> tuple[str, ...]:
    return tuple(NYXUS_NAMES[tag] for tag in tags)


@cache
def _slice_engine(names: tuple[str, ...]) -> Nyxus:
    return Nyxus(list(names), ibsi=True, n_feature_calc_threads=1)


@cache
def _volume_engine(names: tuple[str, ...]) -> Nyxus3D:
    return Nyxus3D(list(names), ibsi=True, n_feature_calc_threads=1)


def _measure_volumes(
    names: tuple[str, ...], levels: NDArray[np.uint16], masks: NDArray[np.bool_]
) -> NDArray[np.float64]:
    """Lay the volumes end to end in one file, each under its own label, so that Nyxus is called once."""
    names = tuple(f"3{name}" for name in names)
    labels = masks * np.arange(1, len(masks) + 1, dtype=np.uint16).reshape(-1, 1, 1, 1)
    with TemporaryDirectory() as folder:
        files = [str(Path(folder) / name) for name in ("levels.nii", "labels.nii")]
        for stack, file in zip((levels, labels), files, strict=True):
            sitk.WriteImage(sitk.GetImageFromArray(np.concatenate(stack)), file)
        table = _volume_engine(names).featurize_files(files[:1], files[1:], False)
    return table.sort_values("ROI_label")[list(names)].to_numpy(float)
