"""A raw table with every kind of column, and models of it that tests share."""

from functools import cache

import numpy as np
import pandas as pd

from rbfnet import RBFClassifier, RBFRegressor

NOISE = 0.3
START = pd.Timestamp("2021-01-04")


def shop(rows, seed=0):
    """The table, its targets' means, and noisy targets."""
    rng = np.random.default_rng(seed)
    size, store, kind = rng.normal(size=rows), rng.integers(40, size=rows), rng.integers(3, size=rows)
    hours, wait, gap = rng.integers(24 * 70, size=rows), rng.integers(600, size=rows), rng.random(rows) < 0.15
    zone, heading = rng.integers(4, size=rows), rng.uniform(0, 360, rows)
    X = pd.DataFrame(
        {
            "size": np.where(gap, np.nan, size),
            "store": [f"store {k}" for k in store],
            "kind": pd.Categorical(np.array(["tea", "café", "$5 $deal", None])[np.where(wait < 30, 3, kind)]),
            "zone": 10 * zone,
            "when": START + pd.to_timedelta(hours, "h"),
            "wait": pd.to_timedelta(wait, "s"),
            "heading": heading,
            "member": rng.random(rows) < 0.5,
        }
    )
    means = np.where(gap, 2, np.abs(size)) + np.random.default_rng(99).normal(size=40)[store] + (X.kind == "tea")
    means = (means + (zone == 2) + np.sin(2 * np.pi * hours / 24) + np.cos(np.radians(heading))).to_numpy()
    return X, means, means + NOISE * rng.normal(size=rows)


OPTIONS = {"categorical_features": ["zone"], "periods": {"heading": 360}, "random_state": 0}
X, _, Y = shop(700)
QUERIES, MEANS, TARGETS = shop(500, 1)
# With gaps and levels that the fit never saw.
ODD = QUERIES[:40].assign(store=["new", None] * 20, zone=[15, 10, np.nan, 0] * 10, heading=[np.nan, -400] * 20)
ODD.loc[:9, "when"] = START + pd.to_timedelta([-9, 300, None, 80, 90] * 2, "D")

FITS = {
    "regressor": lambda: RBFRegressor(**OPTIONS).fit(X, Y),
    "counts": lambda: RBFRegressor(link="log", **OPTIONS).fit(X, np.random.default_rng(0).poisson(np.exp(Y / 2))),
    "two outputs": lambda: RBFRegressor(**OPTIONS).fit(X, np.column_stack([Y, 100 - 5 * Y])),
    "one layer": lambda: RBFRegressor(30, refine=None, **OPTIONS).fit(X, Y),
    "two classes": lambda: RBFClassifier(**OPTIONS).fit(X, np.where(Y > 1.5, "high", "low")),
    "three classes": lambda: RBFClassifier(**OPTIONS).fit(X, np.digitize(Y, [0.5, 2.5])),
    "labels": lambda: RBFClassifier(**OPTIONS).fit(X, np.column_stack([Y > 1, Y > 3])),
}


@cache
def fitted(name):
    return FITS[name]()
