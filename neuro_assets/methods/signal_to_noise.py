"""Signal-to-noise, (mean in - mean out) / (sd in + sd out), of every gene under many groupings of the samples."""

import numpy as np


def signal_to_noise(values: np.ndarray, inside: np.ndarray, outside: np.ndarray) -> np.ndarray:
    """Groupings by genes, from a complete matrix of genes by samples. A gene without spread has 0.

    A row of `inside` and of `outside` says how many times each sample counts on that side, so it can be a permutation
    or a resample.
    """
    centred = values - values.mean(axis=1, keepdims=True)
    sides = np.concatenate([inside, outside]).astype(centred.dtype)
    n = sides.sum(axis=1, keepdims=True)
    mean = sides @ centred.T / n.clip(1)
    sd = np.sqrt(np.maximum(sides @ np.square(centred, out=centred).T - n * mean**2, 0) / (n - 1).clip(1))
    signal, noise = np.subtract(*np.split(mean, 2)), np.add(*np.split(sd, 2))
    return np.divide(signal, noise, out=np.zeros(signal.shape), where=noise > 1e-6)
