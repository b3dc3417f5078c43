"""Importing, saving and loading, against scikit-learn's kernel model and joblib."""

import os
import subprocess
import sys

import joblib
import numpy as np
import pytest
from peers import Layer

import rbfnet


@pytest.mark.parametrize("who", ["rbfnet", "peer"])
@pytest.mark.parametrize(
    ("ours", "theirs"),
    [
        ("Network", "scipy.spatial.distance import cdist"),
        ("RBFInterpolator", "scipy.interpolate import RBFInterpolator"),
        ("RBFRegressor", "sklearn.kernel_ridge import KernelRidge"),
    ],
)
def test_import(race, ours, theirs, who):
    statement = f"from rbfnet import {ours}" if who == "rbfnet" else f"from {theirs}"
    race(f"start Python and import {ours}", who, lambda: subprocess.run([sys.executable, "-c", statement], check=True))


SIZES = [(100, 8), (2000, 16), (20_000, 128)]


def model(centers, features):
    rng = np.random.default_rng(0)
    return rng.random((centers, features)), np.ones(centers), rng.random(centers)


def dump_safely(arrays, path):
    with open(path.with_suffix(".tmp"), "wb") as file:
        joblib.dump(arrays, file)
        file.flush()
        os.fsync(file)
    os.replace(file.name, path)


@pytest.mark.parametrize("who", ["rbfnet", "joblib", "joblib, synced and renamed"])
@pytest.mark.parametrize("size", SIZES)
def test_save(race, tmp_path, size, who):
    """Over an older file. A plain dump loses that file if it fails, and does not wait for the disk."""
    arrays, path = model(*size), tmp_path / "model"
    network = rbfnet.Network(*arrays)
    dump = joblib.dump if who == "joblib" else dump_safely
    race(f"save {size}", who, (lambda: network.save(path)) if who == "rbfnet" else lambda: dump(arrays, path), rounds=7)
    np.testing.assert_array_equal(rbfnet.load(path).centers if who == "rbfnet" else joblib.load(path)[0], arrays[0])


@pytest.mark.parametrize("who", ["rbfnet", "joblib"])
@pytest.mark.parametrize("job", ["load", "load and predict 100 rows"])
@pytest.mark.parametrize("size", SIZES)
def test_load(race, tmp_path, size, job, who):
    """joblib checks neither a checksum nor the values. rbfnet packs the centers at the first prediction."""
    arrays, path = model(*size), tmp_path / "model"
    X = arrays[0][:100]

    def ours():
        network = rbfnet.load(path)
        return network if job == "load" else network.predict(X)

    def theirs():
        centers, widths, weights = joblib.load(path)
        return centers if job == "load" else Layer(centers, widths[0])(X) @ weights

    rbfnet.Network(*arrays).save(path) if who == "rbfnet" else joblib.dump(arrays, path)
    found = race(f"{job} {size}", who, ours if who == "rbfnet" else theirs, rounds=7)
    expected = arrays[0] if job == "load" else Layer(arrays[0], 1.0)(X) @ arrays[2]
    np.testing.assert_allclose(getattr(found, "centers", found), expected)
