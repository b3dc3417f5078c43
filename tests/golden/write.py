"""Writes the golden model files that are missing, and their outputs. The files of past releases must stay.

cpp_network.rbf is what cpp/examples/fit_save_load.cpp saved. Run: python tests/golden/write.py
"""

import sys
from pathlib import Path

import numpy as np
import pandas as pd

import rbfnet

HERE = Path(__file__).parent
sys.path.append(str(HERE.parent / "python"))
import tables  # noqa: E402
import whole_model  # noqa: E402
from subjects import chances, evaluate  # noqa: E402

rng = np.random.default_rng(0)
X = pd.DataFrame({"east": rng.lognormal(-1, 1, 40), "north": rng.random(40)})
y = np.sin(2 * np.log(X.east)) + X.north
labels = np.array(["low", "middle", "high"])[np.digitize(y, [0, 0.8])]
many = rng.random((400, 2))
noisy = np.sin(4 * many) + rng.laplace(0, 0.1, many.shape)
counts = rng.poisson(np.exp(2 + y))


def with_terms():
    return rbfnet.Network(**whole_model.arguments())


def with_ensemble():
    draw = np.random.default_rng(1).normal
    inputs = [
        {"lookup": "curve", "column": 0, "other": 1, "factor": 0.5, "knots": [-1, 0, 1], "values": draw(size=(4, 8))},
        {"lookup": "levels", "column": 1, "knots": [0, 2], "values": draw(size=(3, 8))},
    ]
    members = [(draw(size=(8, 16)), draw(size=(2, 16)), draw(size=(1, 48))) for _ in range(2)]
    ensemble = ([0], inputs, members, draw(size=(1, 1)), [0.2], [0.6])
    encoder = {"typical": [0.5, 0.5], "embeddings": [{"lookup": "identity", "column": 0, "values": [[0.5]]}]}
    return rbfnet.Network([0.1, 0.7], 1, [1, -1], encoder=encoder, ensembles=[ensemble])


def with_cells():
    draw = np.random.default_rng(2).random
    radial = [("matern32", 0.5, 0.7, [1, 2], None, ([0.5, 0], [0.3, 0])), ("gaussian", 0.2, 0.3)]
    cells = ([0], radial, [1, 0.5], draw((3, 2)), 0.9, [0, 1, 2, 1, 3, 4, 2, 4, 5], draw((9, 1)))
    return rbfnet.Network(draw((6, 2)), 1, np.zeros(6), cells=[cells])


def by_recipe():
    recipe = rbfnet.RBFRegressor(link="log", random_state=0).fit(X, counts).recipe_
    return rbfnet.RBFRegressor(recipe=recipe, random_state=0).fit(X[:30], counts[:30])


MODELS = {
    "network": lambda: rbfnet.Network(X[:4], [1, 2, 3, 4], X[4:8], [1, -1], "matern52", normalize=True),
    "regressor": lambda: rbfnet.RBFRegressor(metric="full", random_state=0).fit(X, y),
    "classifier": lambda: rbfnet.RBFClassifier(random_state=0).fit(X, labels),
    "features": lambda: rbfnet.RBFFeatures(5, random_state=0).fit(X),
    "autoencoder": lambda: rbfnet.RBFAutoencoder(3, max_epochs=10, random_state=0).fit(X),
    "ran_regressor": lambda: rbfnet.RANRegressor(4).fit(X, y),
    "ran_classifier": lambda: rbfnet.RANClassifier(4).fit(X, y > 0.5),
    "ran_without_rows": lambda: rbfnet.RANClassifier(4).fit(X, labels),
    "online_regressor": lambda: rbfnet.OnlineRBFRegressor(5, random_state=0).fit(X, y),
    "online_placing": lambda: rbfnet.OnlineRBFRegressor(5).partial_fit(X[:31], y[:31]),
    "interpolator": lambda: rbfnet.RBFInterpolator(X, y),
    "local_neighbors": lambda: rbfnet.RBFInterpolator(X, y, neighbors=10),
    "local_patches": lambda: rbfnet.RBFInterpolator(X, y, neighbors=25, method="patches"),
    "regressor_quantiles": lambda: rbfnet.RBFRegressor(12, random_state=0).fit(many, noisy),
    # Format 2.
    "network_terms": with_terms,
    "regressor_recipe": by_recipe,
    "classifier_recipe": lambda: rbfnet.RBFClassifier(random_state=0).fit(X, labels),
    "online_terms": lambda: rbfnet.OnlineRBFRegressor(with_terms()).fit(X, np.column_stack([y, counts, -y])),
    # Format 3.
    "regressor_gaps": lambda: rbfnet.RBFRegressor(periods={"north": 1}, random_state=0).fit(X.mask(X > 0.9), y),
    "classifier_labels": lambda: rbfnet.RBFClassifier(random_state=0).fit(X, np.column_stack([y > 0, y > 1])),
    "network_ensemble": with_ensemble,
    # Format 4.
    "network_cells": with_cells,
}

for name, make in MODELS.items():
    if not (HERE / f"{name}.rbf").exists():
        make().save(HERE / f"{name}.rbf")
if not (HERE / "tables/shop.rbf").exists():  # Format 3 with text, which the rows below lack.
    shop = rbfnet.RBFRegressor(**tables.OPTIONS).fit(tables.X[:90], tables.Y[:90])
    (HERE / "tables").mkdir(exist_ok=True)
    shop.save(HERE / "tables/shop.rbf")
    tables.ODD[:12].assign(wait=tables.ODD.wait.dt.total_seconds()).to_csv(HERE / "tables/rows.csv", index=False)
    np.savetxt(HERE / "tables/shop.txt", np.column_stack(shop.predict(tables.ODD[:12], return_std=True)), "%.17g")
for path in HERE.glob("*.rbf"):
    for suffix, results in {".txt": evaluate, ".chances.txt": chances}.items():
        values = results(rbfnet.load(path), np.loadtxt(HERE / "rows.txt"))
        if values is not None and not path.with_suffix(suffix).exists():
            np.savetxt(path.with_suffix(suffix), values, "%.17g")
