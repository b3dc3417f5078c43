"""The arguments of a Network that has every part of the automatic model, and its formulas in NumPy."""

import numpy as np
from oracles import activations


def curve(rng, feature, outputs):
    units = {"centers": np.linspace(-1, 1, 5)[:, None], "widths": np.full(5, 0.7), "basis": "gaussian"}
    mapping = {"scales": [2.0], "mixing": None, "warp": {"origins": [0.5], "reaches": [2.0]}}
    return units | mapping | {"weights": rng.normal(0, 0.5, (5, outputs)), "normalize": True, "feature": feature}


def arguments():
    """Two features and three outputs. The second output has a log link and a part of the recipe to itself."""
    rng = np.random.default_rng(0)
    centers, anchors = rng.random((12, 2)), rng.random((7, 2))
    mapping = {"scales": [2.0, 1.0], "mixing": [[1.0, 0.5], [0.0, 1.0]], "warp": {"origins": [0, 0], "reaches": [3, 0]}}
    narrow = {"basis": "laplace", "normalize": False, "feature": None} | mapping
    broad = {"basis": "matern52", "width": 0.8, "variance": 0.6, "scales": None, "mixing": None, "warp": None}
    kernel = {
        "radial": [broad, {"basis": "laplace", "width": 0.3, "variance": 0.1} | mapping],
        "origin": [0.5, 0.5],
        "slopes": [0.4, 0.0],
        "curves": [curve(rng, 1, 2)],
        "group_variance": 0.2,
        "intercept": True,
    }
    plain = kernel | {"radial": [broad], "origin": None, "slopes": None, "curves": [], "intercept": False}
    varying = {"family": "gaussian", "level": 1.0, "noise": [curve(rng, 0, 1)]}
    counts = {"family": "poisson", "level": 2.0, "noise": []}
    parts = [
        {"outputs": [2, 0], "kernel": kernel, "likelihood": varying, "alpha": 0.1, "metric": "full", "optimism": 1.1},
        {"outputs": [1], "kernel": plain, "likelihood": counts, "alpha": 0.3, "metric": "euclidean", "optimism": 1.0},
    ]
    levels = np.array([[-1.0], [-0.4], [0.0], [0.5], [1.5]])
    return {
        "centers": centers,
        "widths": np.full(12, 0.8),
        "weights": rng.normal(0, 0.3, (12, 3)),
        "bias": [1.0, 0.5, -1.0],
        "basis": "matern52",
        "tail": {"degree": 1, "origin": [0.5, 0.5], "axes": [[0.4, 0.1]], "coefficients": [[1.0, 2.0, -3.0]]},
        "terms": [
            narrow | {"centers": centers, "widths": np.full(12, 0.3), "weights": rng.normal(0, 0.2, (12, 3))},
            narrow | {"centers": anchors, "widths": np.full(7, 0.5), "weights": rng.normal(0, 0.2, (7, 3))},
            curve(rng, 1, 3),
        ],
        "log_links": [{"output": 1, "knee": -0.2}],
        "recipe": {"n_features": 2, "parts": parts, "classes": None, "feature_names": None}
        | {"features": None, "ensemble": False},
        "uncertainties": [
            {"anchors": None, "anchor_noise": rng.uniform(0.05, 0.2, 12), "noise": [0.1, 0.2], "gain": [1.0, 2.0]}
            | {"spread": [curve(rng, 0, 1)], "quantiles": levels * [1, 1.1], "non_negative": False},
            {"anchors": anchors, "anchor_noise": rng.uniform(0.1, 0.4, 7), "noise": [0.5], "gain": [1.5]}
            | {"spread": [curve(rng, 2, 1)], "quantiles": levels, "non_negative": True},
        ],
    }


def mapped(points, units):
    points = np.array(points, float)
    for k, (origin, reach) in enumerate(zip(*(units.get("warp") or {}).values(), strict=True)):
        if reach > 0:
            points[:, k] = reach * np.arcsinh((points[:, k] - origin) / reach)
    points = points * (units.get("scales") or 1)
    return points @ np.transpose(units["mixing"]) if units.get("mixing") else points


def term_values(term, X):
    rows = X if term.get("feature") is None else X[:, [term["feature"]]]
    points = mapped(rows, term), mapped(term["centers"], term)
    return activations(*points, term["widths"], term["basis"], normalize=term.get("normalize")) @ term["weights"]


def sums(given, X):
    tail = given["tail"]
    linear = (X - tail["origin"]) @ np.transpose(tail["axes"]) @ tail["coefficients"]
    return sum(term_values(term, X) for term in [given, *given["terms"]]) + linear + given["bias"]


def outputs(given, X):
    values = sums(given, np.asarray(X, float))
    for link in given["log_links"]:
        F, knee = values[:, link["output"]], link["knee"]
        F[:] = np.where(knee > F, np.exp(F), np.exp(knee) * (1 + F - knee))
    return values


def covariance(kernel, A, B):
    total = sum(
        term["variance"] * activations(mapped(A, term), mapped(B, term), term["width"], term["basis"])
        for term in kernel["radial"]
    )
    if kernel["slopes"]:
        total += ((A - kernel["origin"]) * np.square(kernel["slopes"])) @ (B - kernel["origin"]).T
    return total + sum(term_values(term, A) @ term_values(term, B).T for term in kernel["curves"])


def deviations(given, X):
    """By the kriging system, in which a bias without a prior is a Lagrange multiplier."""
    means, result = outputs(given, X), np.zeros((len(X), len(given["bias"])))
    knees = {link["output"]: link["knee"] for link in given["log_links"]}
    for part, errors in zip(given["recipe"]["parts"], given["uncertainties"], strict=True):
        kernel, anchors = part["kernel"], given["centers"] if errors["anchors"] is None else errors["anchors"]
        system = covariance(kernel, anchors, anchors) + np.diag(errors["anchor_noise"])
        sides = covariance(kernel, anchors, X)
        if kernel["intercept"]:
            system, sides = np.pad(system, (0, 1), constant_values=1), np.vstack([sides, np.ones(len(X))])
            system[-1, -1] = 0
        doubt = np.diag(covariance(kernel, X, X)) - (sides * np.linalg.solve(system, sides)).sum(0)
        inputs = np.column_stack([X, sums(given, X)[:, part["outputs"][0]]])
        spread = np.exp(sum(term_values(term, inputs)[:, 0] for term in errors["spread"]))
        for k, noise, gain in zip(part["outputs"], errors["noise"], errors["gain"], strict=True):
            growth = means[:, k] / part["likelihood"]["level"] if k in knees else 1
            slope = np.minimum(means[:, k], np.exp(knees[k])) if k in knees else 1
            result[:, k] = np.sqrt(spread * (noise * growth + gain * slope**2 * doubt))
    return result
