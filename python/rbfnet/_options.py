"""Estimators' parameters in the form that the core reads. The core checks their values."""

from typing import Any

import numpy as np

from rbfnet._data import as_floats, as_rows, as_scalar, require_same_columns
from rbfnet._estimator import seed_of


def fit_options(parameters: dict[str, Any], feature_names: list[str]) -> dict[str, Any]:
    """Return the options for `_core.fit`, in which None is automatic."""
    options = {key: None if isinstance(value, str) and value == "auto" else value for key, value in parameters.items()}
    options = {key: value if key == "centers" else as_scalar(value) for key, value in options.items()}
    for key in ("scaling", "refine"):
        if parameters.get(key, "") is None:
            options[key] = "none"
    if not isinstance(options["centers"], str | None):
        require_same_columns(options["centers"], feature_names)
        options["given_centers"] = _not_empty(as_rows(options.pop("centers"), "centers"), "centers")
    if not isinstance(options["widths"], str | None):
        options["given_widths"] = _not_empty(as_floats(options.pop("widths"), "widths"), "widths").ravel().tolist()
    if options.get("learning_rate") is not None:
        rates = as_floats(options["learning_rate"], "learning_rate")
        if rates.shape not in ((), (3,)):
            raise ValueError("learning_rate must be 'auto', a number, or three: for weights, centers and widths")
        options["learning_rate"] = np.broadcast_to(rates, 3).tolist()
    return options | {"seed": seed_of(parameters["random_state"]), "feature_names": feature_names}


def _not_empty(values: Any, name: str) -> Any:
    if values.size == 0:
        raise ValueError(f"{name} is empty")
    return values
