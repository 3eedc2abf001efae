"""The first argument of a command, whatever its kind."""

import os
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from ._columns import add_column
from ._job import Job, as_text, is_a, is_list
from ._library import UsageError, encoded, lib


@dataclass
class Data:
    paths: list[str] = field(default_factory=list)
    frame: Any = None  # A pandas or Polars frame, a mapping of columns, or a matrix.
    columns: list[tuple[str, Any]] = field(default_factory=list)  # The frame's own.
    extras: list[tuple[str, Any]] = field(default_factory=list)  # Its index, and a target or predictions given apart.

    def _has(self, name: str) -> bool:
        return any(name == taken for taken, _ in self.columns + self.extras)

    def are_names(self, items: Any) -> bool:
        """Whether a list names columns, and does not hold values. A frame's columns may be called 0, 1 and so on."""
        if isinstance(items, Mapping) or is_a(items, "pandas", "DataFrame"):
            return False
        is_short = len(items) <= len(self.columns)
        return bool(self.paths) or all(isinstance(item, str) or (is_short and self._has(str(item))) for item in items)

    def add_predictions(self, given: Any) -> list[str]:
        """Takes one model's values, or several by name, and returns the names that they get."""
        if isinstance(given, Mapping) or is_a(given, "pandas", "DataFrame"):
            named = [(str(name), values) for name, values in given.items()]
        else:
            # A series that was worked out from another keeps that one's name.
            own = str(getattr(given, "name", None) or "y_pred")
            named = [("y_pred" if self._has(own) else own, given)]
        for name, values in named:
            if self._has(name):
                raise UsageError(f"the data has a column '{name}' already; give the predictions another name, as in pred={{'new': values}}")
            self.extras.append((name, values))
        return [name for name, _ in named]

    def add_target(self, values: Any) -> str:
        """Returns the name that it gets."""
        if is_a(values, "pandas", "DataFrame"):
            values = values.squeeze("columns")
        name = str(getattr(values, "name", None) or "y")
        if self._has(name):
            raise UsageError(f"the data has a column '{name}' already; if that is the target, write target='{name}'")
        self.extras.append((name, values))
        return name

    def _require_one_order(self) -> None:
        """pandas would match such rows by label, and scikit-learn by position. Either may be meant."""
        indexes = [(name, column.index) for name, column in self.columns + self.extras if is_a(column, "pandas", "Series")]
        for name, index in indexes[1:]:
            first_name, first = indexes[0]
            if len(index) == len(first) and not index.equals(first) and index.isin(first).all() and first.isin(index).all():
                raise UsageError(f"'{first_name}' and '{name}' have the same index in different orders; "
                                 "use reindex() to match their rows by label, or to_numpy() to match them by position")

    def give_to(self, job: Job) -> None:
        self._require_one_order()
        for path in self.paths:
            lib.fitplot_job_add_file(job.handle, encoded(path))
        for name, column in self.columns + self.extras:
            add_column(job, name, column)


def _is_path(value: object) -> bool:
    return isinstance(value, (str, bytes, os.PathLike))


def is_one_column(given: Any) -> bool:
    if isinstance(given, (list, tuple)):
        return not any(_is_path(item) or is_list(item) for item in given)
    has_fields = getattr(getattr(given, "dtype", None), "names", None)
    return hasattr(given, "shape") and not has_fields and tuple(given.shape[1:]) in ((), (1,))


def _of_pandas(frame: Any, wants_labels: bool) -> Data:
    data = Data(frame=frame, columns=[(str(name), column) for name, column in frame.items()])
    index = frame.index
    is_time = is_a(index, "pandas", "DatetimeIndex") or is_a(index, "pandas", "PeriodIndex")
    for level, own_name in enumerate(index.names):
        name = str(own_name or "date")
        if (is_time or (wants_labels and own_name)) and name not in frame.columns:
            data.extras.append((name, index.get_level_values(level)))
    return data


def _of_array(given: Any) -> Data:
    import numpy

    matrix = numpy.asanyarray(given)
    if matrix.dtype.names:
        return data_of({name: matrix[name] for name in matrix.dtype.names})
    if matrix.ndim not in (1, 2):
        raise UsageError(f"an array must have one or two dimensions, but its shape is {matrix.shape}")
    if matrix.ndim == 1:
        matrix = matrix[:, None]
    return Data(frame=matrix, columns=[(f"column{place + 1}", column) for place, column in enumerate(matrix.T)])


def _of_frame(given: Any, wants_labels: bool) -> Data:
    if is_a(given, "pandas", "Series") or is_a(given, "polars", "Series"):
        given = given.to_frame()
    if is_a(given, "pandas", "DataFrame"):
        return _of_pandas(given, wants_labels)
    if is_a(given, "polars", "DataFrame"):
        return Data(frame=given, columns=[(column.name, column) for column in given.get_columns()])
    if isinstance(given, Mapping):
        return Data(frame=given, columns=[(str(name), column) for name, column in given.items()])
    if hasattr(given, "__array__"):
        return _of_array(given)
    raise TypeError(f"the data must be a path, a pandas or Polars DataFrame, a mapping of columns or an array, not {type(given).__name__}")


def data_of(given: Any, wants_labels: bool = False) -> Data:
    """With `wants_labels`, any named index of a pandas frame is a column too, and not only one of dates."""
    if given is None:
        return Data()
    if _is_path(given):
        return Data(paths=[as_text(given)])
    if isinstance(given, (list, tuple)) and given and all(map(_is_path, given)):
        return Data(paths=[as_text(path) for path in given])
    data = _of_frame(given, wants_labels)
    if not data.columns:
        raise UsageError("the data has no columns")
    return data
