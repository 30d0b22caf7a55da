"""The smallest hazard ratio that a cohort could have shown, so that "no association" can be read properly.

By Schoenfeld's (1983) formula as extended to a continuous variable by Hsieh and Lavori (2000), the log hazard ratio
per standard deviation is (z_{1-alpha/2} + z_power) / sqrt(events).
"""

import numpy as np
from scipy import special


def detectable_hazard_ratio(events: int, power: float = 0.8, alpha: float = 0.05) -> float:
    """The hazard ratio per standard deviation, above 1. Its reciprocal is as detectable."""
    return float(np.exp((special.ndtri(1 - alpha / 2) + special.ndtri(power)) / np.sqrt(events)))
