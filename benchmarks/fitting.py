"""What the fits of the suggestions' and the scout's rankers share."""

import json
from dataclasses import replace

import numpy as np
from scipy.optimize import minimize
from scipy.special import expit

from twinlex.induction.associations import WEIGHTS, default_weights

FOLDS = 5


def minimised(loss, table, names, ridge):
    """The named weights under which `loss`, from all rows' scores to a value and its gradient, is least."""
    constant = table.std(axis=0) == 0
    mean, scale = np.where(constant, 0, table.mean(axis=0)), np.where(constant, 1, table.std(axis=0))
    standard = ((table - mean) / scale).astype(np.float64)

    def objective(weights):
        value, slopes = loss(standard @ weights)
        shrunk = weights * ~constant
        return value + ridge / 2 * shrunk @ shrunk, slopes @ standard + ridge * shrunk

    weights = minimize(objective, np.zeros(len(names)), jac=True, method="L-BFGS-B").x / scale
    weights[names.index("constant")] -= weights @ mean
    return dict(zip(names, weights.round(3).tolist(), strict=True))


def logistic(lists, names, ridge=30):
    table, hits = (np.concatenate(parts) for parts in zip(*lists, strict=True))
    return minimised(lambda odds: (np.logaddexp(0, odds).sum() - odds @ hits, expit(odds) - hits), table, names, ridge)


def with_weights(model, ranker, weights):
    def changed(space):
        old = space.analysis.associations
        associations = replace(old, weights=old.weights | {ranker: weights})
        return replace(space, analysis=replace(space.analysis, associations=associations), _searcher=space.searcher)

    return replace(model, spaces=tuple(map(changed, model.spaces)))


def write_weights(ranker, weights):
    WEIGHTS.write_text(json.dumps(default_weights() | {ranker: weights}, indent=1) + "\n", "utf-8")
