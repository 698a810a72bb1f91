"""Ways to bring two languages into one space."""

from twinlex.mapping.linear import normalise, procrustes, ridge, whitened_fit
from twinlex.mapping.pairs import Pairs
from twinlex.mapping.problem import Adversary
from twinlex.mapping.self_learning import Stage, induce, self_learn
from twinlex.mapping.transform import Transform

__all__ = [
    "Adversary",
    "Pairs",
    "Stage",
    "Transform",
    "induce",
    "normalise",
    "procrustes",
    "ridge",
    "self_learn",
    "whitened_fit",
]
