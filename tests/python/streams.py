"""The Mackey-Glass task, and plain NumPy versions of the stepwise methods."""

from functools import cache

import numpy as np
from scipy.linalg import block_diag

# Platt's settings for Mackey-Glass, with delta falling from its largest to its least over about 3,000 rows.
PLATT = {"error_threshold": 0.05, "max_distance": 0.7, "min_distance": 0.07, "decay": 1300.0, "learning_rate": 0.05}


@cache
def mackey_glass(start=1.2, skip=200):
    """Return 3,000 rows and targets, then 500 later: x(t + 85) from x(t), x(t - 6), x(t - 12), x(t - 18)."""
    fine, delay = 10, 170
    x = [start] * (delay + 1)
    for _ in range((skip + 4700) * fine):
        early, late = (0.2 * past / (1 + past**10) for past in (x[-1 - delay], x[-delay]))
        slope = early - 0.1 * x[-1]
        x.append(x[-1] + (slope + late - 0.1 * (x[-1] + slope / fine)) / (2 * fine))
    series = np.array(x[delay + skip * fine :: fine])
    times = 18 + np.r_[0:3000, 4000:4500]
    X, y = series[times[:, None] - [0, 6, 12, 18]], series[times + 85]
    return X[:3000], y[:3000], X[3000:], y[3000:]


def relative_error(predicted, y):
    return np.sqrt(np.mean((predicted - y) ** 2)) / y.std()


def platt(X, y, error_threshold, max_distance, min_distance, decay, learning_rate, overlap=0.87, most=1000):
    """Return the centers, widths, weights and bias. In the loop a unit is Platt's exp(-r**2 / w**2)."""
    centers, sharpness, weights = np.empty((most, X.shape[1])), np.empty(most), np.empty(most)
    count, bias, delta, shrinkage = 0, y[0], max_distance, np.exp(-1 / decay)
    c, s, w = centers[:0], sharpness[:0], weights[:0]
    for x, target in zip(X, y.tolist(), strict=True):
        offsets = x - c
        squares = np.einsum("ij,ij->i", offsets, offsets)
        phi = np.exp(squares * s)
        error = target - bias - phi.dot(w)
        if abs(error) > error_threshold and count < most and (count == 0 or squares.min() > delta * delta):
            nearest = squares.min() if count else delta * delta
            centers[count], sharpness[count], weights[count] = x, -1 / (overlap**2 * nearest), error
            count += 1
            c, s, w = centers[:count], sharpness[:count], weights[:count]
        else:
            phi *= learning_rate * error
            offsets *= (-2 * s * w * phi)[:, None]
            c += offsets
            w += phi
            bias += learning_rate * error
        delta = max(delta * shrinkage, min_distance)
    return c, np.sqrt(-0.5 / s), w, bias


def gaussians(x, centers, exponents):
    offsets = x - centers
    return np.exp(np.einsum("ij,ij->i", offsets, offsets) * exponents)


def lms(X, y, centers, width, rate, normalised=False):
    """Return the weights and bias, which starts at the first target."""
    weights, bias, exponent = np.zeros(len(centers)), y[0], -0.5 / width**2
    for x, target in zip(X, y.tolist(), strict=True):
        phi = gaussians(x, centers, exponent)
        step = rate * (target - bias - phi.dot(weights))
        if normalised:
            step /= 1 + phi.dot(phi)
        weights += step * phi
        bias += step
    return weights, bias


def kalman(X, y, max_centers, decay, max_distance, min_distance):
    """The extended Kalman rule of docs/online.md without scaling, on a plain covariance.

    Returns the centers, widths, weights and bias. For at most 32 rows, while spreads follow every row.
    """
    dims = X.shape[1]
    units, bias, covariance, recent = np.empty((0, dims + 2)), y[0], np.eye(1) * 0.7, 1.0
    for t, (x, target) in enumerate(zip(X, y, strict=True)):
        spread, delta = y[: t + 1].std(), max(min_distance, max_distance * np.exp(-t / decay))
        distances = np.linalg.norm(x - units[:, 1:-1], axis=1)
        error = target - bias - np.exp(-0.5 * (distances / units[:, -1]) ** 2) @ units[:, 0]
        if abs(error) > 0.05 and len(units) < max_centers and (distances > delta).all():
            units = np.vstack([units, [0, *x, 0.87 * (distances.min() if len(units) else delta) / np.sqrt(2)]])
            covariance = block_diag(covariance, np.diag([0.7, *[0.05] * dims, 0.02]))
        error = np.clip(error / spread, -5, 5) if spread else 0
        recent += (error**2 - recent) / 128
        noise = recent / 2
        if not spread:
            continue
        z = (x - units[:, 1:-1]) / units[:, -1:]
        squares = (z * z).sum(1, keepdims=True)
        phi = np.exp(-squares / 2)
        height = units[:, :1] * phi / spread
        slopes = np.r_[1, np.hstack([phi, height * z, height * squares]).ravel()]
        gain = covariance @ slopes / (noise + slopes @ covariance @ slopes)
        covariance -= np.outer(gain, slopes @ covariance)
        change = (gain[1:] * error).reshape(units.shape)
        bias += gain[0] * error * spread
        units[:, 0] += change[:, 0] * spread
        units[:, 1:-1] += change[:, 1:-1].clip(-0.5, 0.5) * units[:, -1:]
        units[:, -1] *= np.exp(change[:, -1].clip(-0.5, 0.5))
    return units[:, 1:-1], units[:, -1], units[:, 0], bias
