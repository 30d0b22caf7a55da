"""The Cochran-Mantel-Haenszel test, for many outcomes against one grouping within strata.

With x, its hypergeometric mean E and its variance V in each stratum, (Σ (x - E))² / Σ V is chi-square on one degree of
freedom (no continuity correction). It has a closed form, so a rare outcome cannot fail to converge.
"""

from dataclasses import dataclass

import numpy as np
from scipy import special


@dataclass(frozen=True)
class StratifiedTests:
    """One value per outcome; NaN where no stratum is informative."""

    odds_ratio: np.ndarray
    p_value: np.ndarray


def mantel_haenszel(outcomes: np.ndarray, in_group: np.ndarray, strata: np.ndarray) -> StratifiedTests:
    """Test each row of `outcomes` (true or false, by samples) against `in_group`, holding `strata` fixed."""
    labels, sizes = np.unique(strata, return_counts=True)
    member = strata[:, None] == labels[sizes > 1]
    grouped = member & in_group[:, None]
    n, in_stratum = member.sum(axis=0), grouped.sum(axis=0)
    events, both = outcomes @ member.astype(float), outcomes @ grouped.astype(float)
    excess = (both - events * in_stratum / n).sum(axis=1)
    variance = (events * (n - events) * in_stratum * (n - in_stratum) / (n**2 * (n - 1))).sum(axis=1)
    concordant = (both * (n - events - in_stratum + both) / n).sum(axis=1)
    discordant = ((events - both) * (in_stratum - both) / n).sum(axis=1)
    with np.errstate(divide="ignore", invalid="ignore"):
        statistic = np.where(variance > 0, excess**2 / variance, np.nan)
        return StratifiedTests(concordant / discordant, special.chdtrc(1, statistic))
