"""The Python package, against the program and scikit-learn."""

import datetime
import gc
import html
import os
import re
import signal
import sys
import threading
import warnings

import numpy as np
import pandas as pd
from sklearn.base import BaseEstimator
from sklearn.compose import ColumnTransformer, TransformedTargetRegressor
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.linear_model import LinearRegression, Ridge
from sklearn.metrics import r2_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, StandardScaler
from sklearn.tree import ExtraTreeRegressor
from support import HOUSES, ROOT, Case

import fitplot

ROWS = 120
random = np.random.default_rng(0)
X = random.normal(size=(ROWS, 3))
Y = np.exp(X @ [0.5, -0.3, 0.1] + random.normal(0, 0.2, ROWS))
FRAME = pd.DataFrame({"a": X[:, 0], "y": Y, "b": X[:, 1], "c": X[:, 2]}, index=random.permutation(ROWS) * 3)
MIXED = FRAME.assign(id=np.arange(ROWS), kind=pd.Categorical(random.choice(["p", "q", None], ROWS)),
                     count=pd.array(random.choice([1, 2, None], ROWS), dtype="Int64"), flag=random.random(ROWS) < 0.5,
                     day=pd.Timestamp("2024-01-01", tz="Asia/Tokyo") + pd.to_timedelta(random.integers(0, 99, ROWS), "D"))


class Spy(BaseEstimator):
    """Keeps what it is given, and predicts zeros."""

    seen = []

    def __init__(self, setting=0):
        self.setting = setting

    def fit(self, features, target):
        assert not hasattr(self, "train_"), "it was not cloned"
        self.train_, self.target_, self.thread_ = features, target, threading.current_thread()
        self.seen.append(self)

    def predict(self, features):
        self.test_ = features
        return np.zeros(len(features))


class Scripted:
    """Nothing of scikit-learn's: just fit and predict."""

    def __init__(self, predict):
        self.predict = predict

    def fit(self, features, target):
        pass


class Package(Case):
    def setUp(self):
        super().setUp()
        Spy.seen.clear()
        warnings.simplefilter("ignore", fitplot.DataWarning)

    def assert_same_numbers(self, result):
        theirs, ours = result.json["models"]
        keys = [key for key in theirs if isinstance(theirs[key], float)]
        self.assertGreater(len(keys), 2)
        np.testing.assert_allclose([theirs[key] for key in keys], [ours[key] for key in keys], rtol=1e-9, atol=1e-12)


class Data(Package):
    def test_a_path_and_its_frame_give_what_the_program_prints(self):
        printed = self.json("fit", *HOUSES, "--model", "ridge", "--model", "tree", "--cv", "3", "--test-size", "0.2")
        options = dict(target="price", model=["ridge", "tree"], cv=3, test_size=0.2)
        self.assertEqual(fitplot.fit(HOUSES[0], **options).json, printed)
        from_frame = fitplot.fit(pd.read_csv(HOUSES[0], float_precision="round_trip"), **options).json
        self.assertEqual([model["r2"] for model in from_frame["models"]], [model["r2"] for model in printed["models"]])

    def test_columns_may_be_lists_arrays_or_series(self):
        truth, predicted = Y, Y + X[:, 0] / 9
        for form in (list, tuple, np.array, pd.Series, lambda values: values[:, None], lambda values: np.repeat(values, 2)[::2]):
            result = fitplot.score({"y_true": form(truth), "y_pred": form(predicted)})
            self.assertAlmostEqual(result.json["models"][0]["r2"], r2_score(truth, predicted), places=12)

    def test_the_truth_and_predictions_may_be_values(self):
        guess, features = FRAME.y + FRAME.a / 9, FRAME.drop(columns="y")
        for result in (fitplot.score(FRAME.y, guess), fitplot.score(list(Y), list(guess)), fitplot.score(Y[:, None], iter(guess)),
                       fitplot.score(target=Y, pred=guess), fitplot.score(FRAME, pred=guess.to_numpy()),
                       fitplot.score(features, target=FRAME.y, pred=guess), fitplot.diagnose(X, Y, pred=guess),
                       fitplot.report(features, FRAME.y, pred=guess),
                       fitplot.score(pd.DataFrame({"y": Y, 7: guess.to_numpy()}), pred=[7])):
            self.assertAlmostEqual(result.json["models"][0]["r2"], r2_score(Y, guess), places=12)
        several = {"old, tuned*": guess + 1, "new": guess}
        for given in (several, pd.DataFrame(several)):
            self.assertEqual([model["name"] for model in fitplot.score(Y, given).json["models"]], list(several))
        self.assertEqual(fitplot.fit(X, Y).json, fitplot.fit(X, target=Y).json)
        with self.assertRaisesRegex(fitplot.UsageError, "another name"):
            fitplot.score(FRAME, {"a": guess})
        with self.assertRaisesRegex(fitplot.UsageError, "different orders"):
            fitplot.score(FRAME.y, guess.sort_index())

    def test_one_index_in_two_orders_is_refused(self):
        features, shuffled = FRAME.drop(columns="y"), FRAME.y.sort_index()
        with self.assertRaisesRegex(fitplot.UsageError, "different orders"):
            fitplot.fit(features, target=shuffled)
        with self.assertRaisesRegex(fitplot.UsageError, "different orders"):
            fitplot.score({"y_true": FRAME.y, "y_pred": shuffled})
        self.assertEqual(fitplot.score({"y_true": FRAME.y, "y_pred": pd.Series(Y)}).json["models"][0]["r2"], 1)

    def test_a_target_of_one_column_keeps_its_name(self):
        result = fitplot.fit(FRAME[["a"]], target=FRAME[["b"]], quiet=np.True_, log=np.False_)
        self.assertEqual(result.json["target"]["name"], "b")

    def test_a_chart_takes_each_level_of_an_index(self):
        means = MIXED.groupby(["kind", "flag"]).y.mean()
        self.assertEqual(fitplot.chart(means, x="kind", by="flag").json, fitplot.chart(means.reset_index(), x="kind", by="flag").json)

    def test_each_type_is_read_with_its_gaps(self):
        day, stamps = datetime.date(2024, 2, 29), pd.Series(pd.to_datetime(["2024-02-29", None, "2024-03-02"]))
        cases = {
            "number": [[1, None, 3.5], pd.array([1, None, 3], dtype="Int8"), np.ma.array([1, 2, 3], mask=[0, 1, 0]), stamps - stamps[0],
                       pd.Series([1, pd.NA, 3], dtype=object), np.array([1, np.nan, 3], dtype=np.float32)],
            "category": [["a", None, "b"], ["a", np.nan, "b"], pd.Series([1, None, 2], dtype="category"), [True, None, False],
                         pd.Series(["a", None, "b"], dtype="string"), pd.Series([True, None, False], dtype="boolean"),
                         pd.Categorical([1, None, 2])],
            "date": [[day, None, day + datetime.timedelta(2)], stamps, stamps.dt.tz_localize("UTC").dt.tz_convert("Asia/Tokyo"),
                     ["2024-02-29", "", "2024-03-02"], ["29/2/2024", None, "2/3/2024"], stamps.dt.to_period("D"),
                     stamps.to_numpy("datetime64[D]"), stamps.astype(object)],
        }
        for kind, columns in cases.items():
            for column in columns:
                with self.subTest(column):
                    [read] = fitplot.inspect({"column": column}).json["columns"]
                    self.assertEqual((read["type"], read["missing"]), (kind, 1))
                    if kind == "date":
                        self.assertEqual((read["min"], read["max"]), ("2024-02-29", "2024-03-02"))

    def test_a_chart_runs_along_a_named_index(self):
        means = MIXED.groupby("flag").a.mean()
        [series] = fitplot.chart(means, y="a", kind="bar", sort="name").json["series"]
        np.testing.assert_allclose([bar["y"] for bar in series["values"]], means)
        self.assertEqual([bar["x"] for bar in series["values"]], ["False", "True"])

    def test_strings_that_could_be_two_dates_are_not_guessed(self):
        result = fitplot.inspect({"column": ["1/2/2024", "3/4/2024"]})
        self.assertEqual(result.json["columns"][0]["type"], "category")
        self.assertIn("convert it to dates", self.warning(result.json, "ambiguous_date"))

    def test_an_index_of_dates_keeps_the_future_out_of_training(self):
        series = pd.DataFrame({"x": X[:, 0], "y": np.cumsum(X[:, 1])}, index=pd.date_range("2024-01-01", periods=ROWS))
        fitplot.fit(series.sample(frac=1, random_state=0), target="y", model=Spy())
        self.assertLess(Spy.seen[0].train_.index.max(), Spy.seen[0].test_.index.min())
        self.assertEqual(list(Spy.seen[0].train_), ["x"])

    def test_wrong_data_and_options_are_refused(self):
        for error, says, data, options in [
                (fitplot.UsageError, "has 1 rows", {"y": [1, 2], "p": [1]}, {}), (fitplot.UsageError, "no columns", {}, {}),
                (fitplot.UsageError, "shape", {"y": X}, {}), (fitplot.UsageError, "must be a list", {"y": 3}, {}),
                (fitplot.UsageError, "--test-size", FRAME, {"test_sise": 1}), (TypeError, "not int", 3, {}),
                (fitplot.UsageError, "NUL", FRAME, {"title": "a\0b"}), (fitplot.Error, "absent.csv", "absent.csv", {}),
                (fitplot.UsageError, "each file", ["a.csv", "b.csv"], {}), (TypeError, "instance", FRAME, {"model": Ridge}),
                (fitplot.UsageError, "already", FRAME, {"target": FRAME.y})]:
            with self.subTest(says), self.assertRaisesRegex(error, says):
                fitplot.fit(data, **options)


class Estimators(Package):
    def test_linear_regression_gives_the_numbers_of_linear(self):
        FRAME.to_csv(self.folder / "data.csv", index=False)
        models = [LinearRegression(), "LinearRegression"]
        for data, target in [(FRAME, "y"), (FRAME.to_dict("list"), "y"), (X, Y), (self.folder / "data.csv", "y")]:
            self.assert_same_numbers(fitplot.fit(data, target=target, model=models, cv=3))
        for resample in ("halves", "bootstrap"):
            self.assert_same_numbers(fitplot.biasvar(FRAME, target="y", model=models, rounds=4, resample=resample))
        self.assert_same_numbers(fitplot.biasvar(model=models, rounds=4))
        self.assert_same_numbers(fitplot.report(FRAME, target="y", model=models, rounds=4))
        self.assert_same_numbers(fitplot.fit(FRAME, target="y", model=models, where="a > -0.5"))

    def test_target_log_is_transformed_target_regressor(self):
        transformed = TransformedTargetRegressor(LinearRegression(), func=np.log, inverse_func=np.exp)
        for ours in ("linear:target=log", {"mine:target=log": LinearRegression()}):
            self.assert_same_numbers(fitplot.biasvar(FRAME, target="y", model=[transformed, ours], rounds=4))

    def test_it_gets_the_frames_own_rows_and_types_on_the_callers_thread(self):
        original = Spy()
        result = fitplot.fit(MIXED, target="y", model=original, split="random")
        [spy] = Spy.seen
        features, tested = MIXED.drop(columns=["y", "id"]), result.predictions()["row"]
        pd.testing.assert_frame_equal(spy.test_, features.iloc[tested])
        pd.testing.assert_frame_equal(spy.train_, features.drop(features.index[tested]))
        pd.testing.assert_series_equal(spy.target_, MIXED.y[spy.train_.index])
        self.assertIs(spy.thread_, threading.current_thread())
        self.assertFalse(hasattr(original, "train_"))

    def test_a_file_becomes_a_frame_of_its_cells(self):
        written = MIXED[["a", "kind", "day", "y"]].assign(day=MIXED.day.dt.tz_localize(None), kind=MIXED.kind.astype(object))
        written.to_csv(self.folder / "data.csv", index=False)
        lines = fitplot.fit(self.folder / "data.csv", target="y", model=Spy(), split="random").predictions()["line"]
        expected = written.drop(columns="y").iloc[np.array(lines) - 2].reset_index(drop=True)
        pd.testing.assert_frame_equal(Spy.seen[0].test_, expected, check_dtype=False)

    def test_a_pipeline_gets_the_columns_that_it_names_or_counts(self):
        frame = MIXED.assign(note=[f"word{i % 5} and row{i}" for i in range(ROWS)])
        by_name = ColumnTransformer([("numbers", StandardScaler(), ["a", "id"]), ("kinds", OneHotEncoder(), ["kind"]),
                                     ("words", CountVectorizer(), "note")])
        by_place = ColumnTransformer([("numbers", "passthrough", [0, 3])])
        for picker in (by_name, by_place):
            pipeline = make_pipeline(picker, Ridge())
            predictions = fitplot.fit(frame, target="y", model=pipeline, split="random").predictions()
            test = frame.iloc[predictions["row"]]
            train = frame.drop(test.index)
            expected = pipeline.fit(train.drop(columns="y"), train.y).predict(test.drop(columns="y"))
            np.testing.assert_allclose(predictions["Ridge"], expected)

    def test_diagnose_shuffles_its_columns_as_it_does_ours(self):
        FRAME.to_csv(self.folder / "data.csv", index=False)
        for data, target in [(FRAME, "y"), (FRAME.to_dict("list"), "y"), (X, Y), (self.folder / "data.csv", "y")]:
            theirs, ours = (fitplot.diagnose(data, target=target, model=model).json["models"][0]["importance"]
                            for model in (LinearRegression(), "linear"))
            self.assertEqual(len(theirs), 3)
            self.assertEqual([item["name"] for item in theirs], [item["name"] for item in ours])
            np.testing.assert_allclose([item["value"] for item in theirs], [item["value"] for item in ours], rtol=1e-8)
        fitplot.diagnose(MIXED, target="y", model=Spy(), split="random")
        pd.testing.assert_series_equal(Spy.seen[0].test_.dtypes, MIXED.drop(columns=["y", "id"]).dtypes)

    def test_a_sweep_sets_parameters_by_name(self):
        options = dict(target="y", rounds=2)
        ours = fitplot.sweep(FRAME, model="ridge", vary="alpha=0.1,10,1000", **options).json["points"]
        for vary in ("ridge__alpha=0.1,10,1000", {"alpha": np.array([0.1, 10, 1000])}):
            theirs = fitplot.sweep(FRAME, model=make_pipeline(StandardScaler(), Ridge()), vary=vary, **options).json["points"]
            np.testing.assert_allclose([point["error"] for point in theirs], [point["error"] for point in ours], rtol=0.05)
        with self.assertRaisesRegex(ValueError, "alfa"):
            fitplot.sweep(FRAME, model=Ridge(), vary="alfa=1,2", **options)

    def test_swept_values_are_printed_without_their_rounding(self):
        for model in ("ridge", Ridge()):
            result = fitplot.sweep(X, Y, model=model, vary={"alpha": [0.09999999999999999, 0.1 + 0.2, 1.0]}, rounds=2)
            self.assertEqual([point["value"] for point in result.json["points"]], [0.1, 0.3, 1])

    def test_a_fitted_estimator_is_not_refitted_without_a_warning(self):
        for model in (Ridge(), make_pipeline(StandardScaler(), Ridge())):
            with warnings.catch_warnings():
                warnings.simplefilter("error", fitplot.DataWarning)
                fitplot.diagnose(X, Y, model=model)
            model.fit(X, Y)
            for command in (fitplot.diagnose, fitplot.report):
                with self.assertWarnsRegex(fitplot.DataWarning, r"Ridge is already fitted.*pred=model\.predict") as caught:
                    command(X, Y, model=model)
                self.assertEqual(caught.filename, __file__)
            self.assertAlmostEqual(fitplot.diagnose(X, Y, pred=model.predict(X)).json["models"][0]["r2"], model.score(X, Y))

    def test_swept_values_keep_their_types(self):
        for vary, values in [("setting=0.5,1.0,2,none,rbf,True", [0.5, 1.0, 2, None, "rbf", True]),
                             ({"setting": [(4,), (4, 4), "7"]}, [(4,), (4, 4), "7"])]:
            Spy.seen.clear()
            fitplot.sweep(FRAME, target="y", model=Spy(), vary=vary, rounds=2)
            self.assertEqual({repr(spy.setting) for spy in Spy.seen}, set(map(repr, values)))

    def test_the_seed_decides_a_random_estimator(self):
        first, again = (fitplot.biasvar(FRAME, target="y", model=ExtraTreeRegressor(), rounds=4).json for _ in range(2))
        self.assertEqual(first, again)

    def test_an_estimators_exception_reaches_the_caller(self):
        problem, calls = KeyError("mine"), []

        def raising(features):
            calls.append(1)
            raise problem

        with self.assertRaises(KeyError) as caught:
            fitplot.biasvar(FRAME, target="y", model=Scripted(raising), jobs=4)
        self.assertIs(caught.exception, problem)
        self.assertEqual((len(calls), threading.active_count()), (1, 1))
        for predict, says in [(lambda rows: [0], "shape"), (lambda rows: [np.nan] * len(rows), "not a number")]:
            with self.assertRaisesRegex(fitplot.Error, says):
                fitplot.fit(FRAME, target="y", model=Scripted(predict))

    def test_ctrl_c_stops_an_estimator_and_the_library(self):
        signal.signal(signal.SIGINT, signal.default_int_handler)
        with self.assertRaises(KeyboardInterrupt):
            fitplot.biasvar(FRAME, target="y", model=Scripted(lambda rows: signal.raise_signal(signal.SIGINT)))
        self.assertEqual(threading.active_count(), 1)

    def test_a_second_ctrl_c_leaves_no_command_behind(self):
        """The one command interrupts us, and does so again when it is asked to end, which it does not."""
        signal.signal(signal.SIGINT, signal.default_int_handler)
        interrupt, note = f"kill -INT {os.getpid()}", self.folder / "folder"
        self.write("slow.sh", f"dirname $1 > {note}; trap '{interrupt}' TERM; {interrupt}; while :; do sleep 0.01; done")
        gc.collect()  # Python drops an interrupt that comes during a finaliser.
        try:
            fitplot.fit(FRAME, target="y", test_size=0.3, jobs=1, run=f"sh {self.folder}/slow.sh")
        except KeyboardInterrupt:  # Here its traceback still holds the job, as a notebook's would.
            self.assertEqual(threading.active_count(), 1)
            self.assertFalse(os.path.exists(note.read_text().strip()))
        else:
            self.fail("it was not interrupted")


class Results(Package):
    def test_a_saved_figure_is_the_programs(self):
        self.fitplot("fit", *HOUSES, "--size", "500x400", "--plot", "sorted", "--plot", "residuals", "-o", "program.svg")
        result = fitplot.fit(HOUSES[0], target="price", size=(500, 400), plot=["sorted", "residuals"])
        gc.collect()
        result.save(self.folder / "package.svg")
        self.assertEqual(self.read("package.svg"), self.read("program.svg"))
        self.assertEqual(result._repr_svg_().encode(), self.read("program.svg"))
        self.assertEqual(result._repr_png_()[:4], b"\x89PNG")
        self.assertEqual({series.panel for series in result.series()}, {"sorted", "residuals"})
        self.assertIn("RMSE", str(result))
        with self.assertRaisesRegex(fitplot.UsageError, "format"):
            result.save(self.folder / "figure.gif")
        with self.assertRaises(fitplot.Error):
            result.save(self.folder / "program.svg/figure.png")
        self.assertEqual(result.image("pdf")[:4], b"%PDF")

    def test_a_report_is_saved_without_fitting_again(self):
        result = fitplot.report(FRAME, target="y", model=[Spy(), "linear"], rounds=2)
        fits = len(Spy.seen)
        result.save(self.folder / "report.html")
        result.save(self.folder / "report.md")
        self.assertIn(b"Spy", self.read("report.html"))
        self.assertIn(self.read("report.html").decode(), html.unescape(result._repr_html_()))
        self.assertIn("report_files/terms.svg", self.files())
        self.assertEqual(len(Spy.seen), fits)

    def test_inspect_has_no_figure(self):
        result = fitplot.inspect(FRAME)
        self.assertEqual((result._repr_svg_(), result._repr_png_()), (None, None))
        with self.assertRaises(fitplot.UsageError):
            result.save(self.folder / "figure.png")

    def test_an_unmet_requirement_is_a_result(self):
        columns = {"y": [1, 2, 3, 4], "y_pred": [1, 2, 3, 6]}
        met, unmet = (fitplot.score(columns, require=["mae<1", test]) for test in ("rmse<2", "rmse<0.5"))
        self.assertEqual([(met.passed, met.status), (unmet.passed, unmet.status)], [(True, 0), (False, 3)])
        self.assertEqual(unmet.json["models"][0]["mse"], 1)
        self.assertEqual(unmet.image()[:4], b"\x89PNG")

    def test_warnings_are_pythons(self):
        with self.assertWarnsRegex(fitplot.DataWarning, "training rows") as caught:
            fitplot.fit(FRAME, target="y", test_size=0)
        self.assertEqual(caught.filename, __file__)


class Whole(Package):
    def test_it_needs_no_other_package(self):
        script = "import fitplot; print(fitplot.score({'y': [1, 2, 4], 'y_pred': [1, 2, 7]}).json['models'][0]['mse'])"
        self.assertEqual(self.tool(sys.executable, "-B", "-S", "-c", script).stdout, "3.0\n")

    def test_the_manuals_python_runs(self):
        self.write("assets/houses.csv", HOUSES[0].read_bytes())
        self.addCleanup(os.chdir, os.getcwd())
        os.chdir(self.folder)
        names = {}
        for block in re.findall(r"^```python\n(.*?)^```", (ROOT / "docs/python.md").read_text(), re.S | re.M):
            exec(block, names)
        self.assertIn("why.svg", self.files())
        self.write("model.py", re.search(r"^```python\n(.*?)^```", (ROOT / "docs/own-model.md").read_text(), re.S | re.M)[1])
        self.assertGreater(self.model("fit", *HOUSES, "--run", f"{sys.executable} model.py")["r2"], 0.5)
