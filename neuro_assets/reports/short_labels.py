"""Labels cut to fit a figure."""

from collections.abc import Sequence


def shortened(labels: Sequence[str], width: int) -> list[str]:
    """Each label in `width` characters if it can be. Labels that begin alike lose their middles, or else stay whole."""
    for head in (width - 1, width // 3):
        tail = width - 1 - head
        short = [text if len(text) <= width else f"{text[:head]}…{text[len(text) - tail :]}" for text in labels]
        if len(set(short)) == len(set(labels)):
            return short
    return list(labels)
