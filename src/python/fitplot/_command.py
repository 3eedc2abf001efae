"""From the arguments of a call to a job, and from that to its result."""

import warnings
from collections.abc import Iterator, Mapping
from typing import Any

from ._data import Data, data_of, is_one_column
from ._job import Job, is_list
from ._library import DataWarning, UsageError
from ._result import Result


def _is_estimator(model: object) -> bool:
    return hasattr(model, "fit") and hasattr(model, "predict") and not isinstance(model, type)


def _is_fitted(model: Any) -> bool:
    """By scikit-learn's convention, fit leaves attributes whose names end in _."""
    if hasattr(model, "__sklearn_is_fitted__"):
        return bool(model.__sklearn_is_fitted__())
    return any(name.endswith("_") and not name.startswith("__") for name in getattr(model, "__dict__", ()))


def _name_of(estimator: Any) -> str:
    """A pipeline goes by its last step."""
    steps = getattr(estimator, "steps", None)
    return _name_of(steps[-1][1]) if isinstance(steps, list) and steps else type(estimator).__name__


def _named_models(given: Any) -> list[tuple[str | None, Any]]:
    if given is None:
        return []
    if _is_estimator(given) or not is_list(given):
        return [(None, given)]
    if isinstance(given, Mapping):
        return [(str(name), model) for name, model in given.items()]
    return [named for model in given for named in _named_models(model)]


def _labelled(spec: str, label: str | None) -> str:
    if label is None:
        return spec
    if spec.endswith(")"):
        return f"{spec[:-1]},label={label})"
    return f"{spec}{',' if ':' in spec else ':'}label={label}"


def _spelled(value: Any) -> str:
    """The last digits of a computed float are rounding, as in np.logspace's 0.09999999999999999."""
    return str(float(f"{value:.12g}") if isinstance(value, float) else value).replace(",", ";")


def _spell_values(options: dict[str, Any]) -> dict[str, Any]:
    """Gives each value of vary={KEY: VALUES} a text with no comma, and returns the values by those."""
    vary = options.get("vary")
    if not isinstance(vary, Mapping):
        return {}
    if len(vary) != 1:
        raise UsageError("vary takes one parameter")
    [(key, values)] = vary.items()
    if not is_list(values):
        return {}
    by_text = {_spelled(value): value for value in values}
    options["vary"] = {key: list(by_text)}
    return by_text


def _add_models(job: Job, given: Any, data: Data, options: dict[str, Any]) -> None:
    varied = _spell_values(options)
    columns_are_chosen = any(options.get(keyword) is not None for keyword in ("features", "ignore", "exact"))
    for name, model in _named_models(given):
        if isinstance(model, str):
            job.set("model", _labelled(model, name))
        elif _is_estimator(model):
            from ._estimator import Estimator  # Only estimators need NumPy.

            job.add_model(name or _name_of(model), Estimator(model, data, columns_are_chosen, varied).predict)
        else:
            raise TypeError(f"a model is a string, or an instance with fit and predict, not {model!r}")


def _refit_warnings(command: str, models: Any) -> list[str]:
    """These two commands sound as if they judged a model as it stands. The others are plainly about fitting."""
    if command not in ("diagnose", "report"):
        return []
    return [f"{name or _name_of(model)} is already fitted, but {command} fits fresh clones of it to this data, so these are not its "
            f"scores; to judge it as it stands, write fitplot.{command}(X, target=y, pred=model.predict(X))"
            for name, model in _named_models(models) if _is_estimator(model) and _is_fitted(model)]


def _gather(command: str, given: Any, options: dict[str, Any]) -> Data:
    """Values that came as `target` or `pred` become columns, and those options their names."""
    if isinstance(options.get("pred"), Iterator):
        options["pred"] = list(options["pred"])
    if is_list(options.get("pred")) and options.get("target") is None and is_one_column(given):
        given, options["target"] = None, given
    data = data_of(given, wants_labels=command == "chart")
    if is_list(options.get("target")):
        options["target"] = data.add_target(options["target"])
    if is_list(options.get("pred")) and not data.are_names(options["pred"]):
        options["pred"] = data.add_predictions(options["pred"])
    return data


def run(command: str, given: Any, options: dict[str, Any]) -> Result:
    data = _gather(command, given, options)
    if len(data.paths) > 1 and not options.get("together"):
        raise UsageError("a result is of one table; call once for each file, or give together=True")
    cautions = _refit_warnings(command, options.get("model"))
    job = Job(command)
    _add_models(job, options.pop("model", None), data, options)
    for keyword, value in options.items():
        job.set(keyword, value)
    data.give_to(job)
    job.run()

    result = Result(job)
    cautions += [note["message"] for note in result.json["warnings"] if note["level"] == "warning"]
    if not options.get("quiet"):
        for caution in cautions:
            warnings.warn(caution, DataWarning, stacklevel=3)
    return result
