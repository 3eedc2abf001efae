"""The figures that show whether a regression model is any good.

    result = fitplot.biasvar(frame, target="price", model=[my_pipeline, "linear"], rounds=20)
    result.json["models"][0]["variance"]
    result.save("why.svg")

The data is a path, a pandas or Polars frame, a mapping of columns or a NumPy array. Keywords are the program's long options,
with _ for -. A model is a string, or an object with fit and predict, which is cloned for each fit.
"""

from typing import Any

from ._command import run as _run
from ._library import DataWarning, Error, UsageError, decoded as _decoded, lib as _lib
from ._result import Result, Series

__version__: str = _decoded(_lib.fitplot_version())
__all__ = ["score", "fit", "biasvar", "sweep", "diagnose", "chart", "report", "inspect",
           "Result", "Series", "Error", "UsageError", "DataWarning"]


def score(data: Any = None, pred: Any = None, **options: Any) -> Result:
    """Scores predictions that were made elsewhere: columns of the data, or score(y_true, y_pred)."""
    return _run("score", data, dict(options, pred=pred))


def fit(data: Any, target: Any = None, **options: Any) -> Result:
    """Fits models, and tests them on held-out rows."""
    return _run("fit", data, dict(options, target=target))


def biasvar(data: Any = None, target: Any = None, **options: Any) -> Result:
    """Splits error into bias², variance and noise. With no data, it simulates."""
    return _run("biasvar", data, dict(options, target=target))


def sweep(data: Any = None, target: Any = None, **options: Any) -> Result:
    """Follows bias², variance and error as one setting varies. For an estimator, the usual one is the number of rows."""
    return _run("sweep", data, dict(options, target=target))


def diagnose(data: Any, target: Any = None, **options: Any) -> Result:
    """Says where a model goes wrong."""
    return _run("diagnose", data, dict(options, target=target))


def chart(data: Any, **options: Any) -> Result:
    """Draws columns as lines, points, bars, boxes, a histogram or a heat map."""
    return _run("chart", data, options)


def report(data: Any, target: Any = None, **options: Any) -> Result:
    """Says which model is best, how good it is, and what limits it. Save it as .html or .md."""
    return _run("report", data, dict(options, target=target))


def inspect(data: Any, **options: Any) -> Result:
    """Shows how each column is read."""
    return _run("inspect", data, options)
