"""What a fit chose and how it ended."""

import textwrap
from html import escape
from types import SimpleNamespace
from typing import Any

_MOST_FEATURES = 30
_BAR_LENGTH = 20
_VALUE_WIDTH = 72


class Report(SimpleNamespace):
    """The fields of the core's report, as attributes. docs/python.md lists them."""

    def _choices(self) -> list[tuple[str, str]]:
        listed_apart = ("feature_importances", "feature_names")
        return [
            (key.replace("_", " "), _as_text(value))
            for key, value in vars(self).items()
            if value not in (None, [], "") and "curve" not in key and key not in listed_apart
            if value or key not in ("merged_rows", "outliers")
        ]

    def _relevance(self) -> list[tuple[str, float]]:
        """Return the most important features, then the rest as one."""
        shares = getattr(self, "feature_importances", [])
        names = getattr(self, "feature_names", None) or [f"x{k}" for k in range(len(shares))]
        ranked = sorted(zip(names, shares, strict=True), key=lambda feature: -feature[1])
        if len(ranked) <= _MOST_FEATURES:
            return ranked
        rest = ranked[_MOST_FEATURES - 1 :]
        return [*ranked[: _MOST_FEATURES - 1], (f"{len(rest)} others", sum(share for _, share in rest))]

    def __repr__(self) -> str:
        rows = [
            ("" if number else label, line)
            for label, value in self._choices()
            for number, line in enumerate(
                textwrap.wrap(value, _VALUE_WIDTH, break_long_words=False, break_on_hyphens=False)
            )
        ]
        if relevance := self._relevance():
            rows.append(("feature importances", ""))
            rows += [(f"  {name}", f"{share:.3f} {'#' * round(_BAR_LENGTH * share)}") for name, share in relevance]
        width = max((len(label) for label, _ in rows), default=0)
        return "\n".join(f"{label:{width}}  {value}".rstrip() for label, value in rows)

    def _repr_html_(self) -> str:
        rows = [(label, escape(value)) for label, value in self._choices()]
        if relevance := self._relevance():
            rows.append(("<b>feature importances</b>", ""))
            rows += [(escape(name), f'<meter value="{share:.3f}"></meter> {share:.3f}') for name, share in relevance]
        cells = "".join(f'<tr><td>{label}</td><td style="text-align:left">{value}</td></tr>' for label, value in rows)
        return f"<table>{cells}</table>"


def _as_text(value: Any) -> str:
    if isinstance(value, list):
        return " ".join(map(_as_text, value))
    return f"{value:.4g}" if isinstance(value, float) else str(value)
