"""A small network that scores candidates against each other, and against giving none."""

from collections.abc import Mapping

import numpy as np

PARTS = ("hidden.weight", "hidden.bias", "out.weight", "out.bias")


def probabilities(weights: Mapping[str, np.ndarray], name: str, features: np.ndarray) -> np.ndarray:
    """For (..., candidates, features), each candidate's. What they lack of 1 is the chance that none is right."""
    first, first_bias, second, second_bias = (weights[f"{name}.{part}"] for part in PARTS)
    odds = np.exp(np.minimum(np.tanh(features @ first.T + first_bias) @ second[0] + second_bias, 50))
    return odds / (1 + odds.sum(-1, keepdims=True))
