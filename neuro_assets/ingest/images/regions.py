"""Choosing the tumour among the regions of a mask, in any format."""

from neuro_assets.errors import InputError

EMPTY = "The mask is empty."
MISSES = "The mask lies partly or wholly outside the image: check that the two belong together."


def choose_region(names: dict[int, str], wanted: str) -> int:
    """The number of the region that `wanted` names or numbers, or of the only region.

    Messages list numbers only: a region's name is free text, which can identify a patient.
    """
    if not names:
        raise InputError(EMPTY)
    by_name = [number for number, name in names.items() if name.strip().casefold() == wanted.casefold()]
    by_number = [number for number in names if wanted in (str(number), f"{number}.0")]
    chosen = (by_name or by_number) if wanted else list(names)
    if len(chosen) == 1:
        return chosen[0]
    numbers = ", ".join(map(str, sorted(names)[:10])) + (", ..." if len(names) > 10 else "")
    fault = "has several labels" if chosen else "lacks the chosen label"
    raise InputError(f"The mask {fault} (it has {numbers}): give the tumour's number or name in the `roi` column.")
