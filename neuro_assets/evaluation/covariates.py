"""Clinical variables, which are stored as text, as the columns of a Cox model."""

import numpy as np
import pandas as pd

MIN_LEVEL_EVENTS = 5


def as_numbers(values: pd.Series) -> pd.Series | None:
    """The values as numbers, or None if any is not one."""
    numbers = pd.to_numeric(values, errors="coerce").astype(float)
    return numbers if np.isfinite(numbers[values.notna()]).all() else None


def pooled_levels(values: pd.Series, event: np.ndarray) -> dict[str, str]:
    """Each level's group, in sorted order. Neighbours are pooled, as in `III/IV`, until each has enough events."""
    groups: list[list[str]] = []
    events = pd.Series(event, values.index).groupby(values, observed=False).sum()
    for level in events.index:
        if groups and events[groups[-1]].sum() < MIN_LEVEL_EVENTS:
            groups[-1].append(level)
        else:
            groups.append([level])
    if len(groups) > 1 and events[groups[-1]].sum() < MIN_LEVEL_EVENTS:
        groups[-2:] = [groups[-2] + groups[-1]]
    return {level: "/".join(group) for group in groups for level in group}


def encode(values: pd.Series, event: np.ndarray) -> pd.DataFrame:
    """Numbers as they are, or an indicator for each group of levels against the first. A constant gives no column."""
    if (numbers := as_numbers(values)) is not None:
        return numbers.to_frame() if numbers.nunique() > 1 else pd.DataFrame(index=values.index)
    levels = pooled_levels(values, event)
    names, grouped = list(dict.fromkeys(levels.values())), values.map(levels)
    columns = {f"{values.name} {name} vs {names[0]}": grouped == name for name in names[1:]}
    return pd.DataFrame(columns, values.index, dtype=float)
