"""biasvar and sweep, against reference values and closed forms."""

import json
import math
import random
import re

from support import DATA, HOUSES, Case, needs_data, table

SINE = ["--function", "sin(2*pi*x)", "--range", "0..1", "--noise", 0.3, "--train", 25]
DEGREES = ["--model", "linear", "--model", "linear:degree=3", "--model", "linear:degree=9"]


def bumps(x):
    return math.exp(-x * x) + 1.5 * math.exp(-((x - 2) ** 2))


class Terms(Case):
    def series(self, *arguments):
        """The plotted points, as {(panel, model, series): {x: y}}."""
        self.fitplot(*arguments, "--series", "s.csv")
        found = {}
        for row in self.rows("s.csv"):
            found.setdefault((row["panel"], row["model"], row["series"]), {})[row["x"]] = float(row["y"])
        return found

    def each(self, *arguments):
        return [json.loads(line) for line in self.fitplot(*arguments, "--json").stdout.splitlines()]


class Simulation(Terms):
    def test_the_default_gives_scikit_learns_values(self):
        tree, bagging = self.json("biasvar")["models"]
        for ours, theirs in [(tree["bias2"], 0.00030837), (tree["variance"], 0.01524515),
                             (tree["sampled"]["noise"], 0.00976057), (tree["sampled"]["error"], 0.02553112)]:
            self.assertAlmostEqual(ours / theirs, 1, 4)
        self.assertTrue(0.0004 < bagging["bias2"] < 0.0009 and 0.0077 < bagging["variance"] < 0.0105)
        self.assertTrue(0.0181 < bagging["sampled"]["error"] < 0.0211)
        self.assertEqual((tree["bias2_state"], bagging["bias2_state"]), ("unresolved", "resolved"))
        self.assertIn("bias² is below what 50 rounds can resolve", self.figure_text("biasvar"))

    def test_closed_forms(self):
        """For y = 3x on 0..2, var f = 3; a line's variance is σ²(2/n) to first order."""
        mean, line = self.json("biasvar", "--function", "3*x", "--range", "0..2", "--noise", 1, "--train", 200,
                               "--rounds", 2000, "--model", "mean", "--model", "linear")["models"]
        self.assertAlmostEqual(mean["bias2"], 3, delta=0.25)
        self.assertAlmostEqual(mean["variance"], (3 + 1) / 200, delta=0.002)
        self.assertAlmostEqual(line["variance"], 2 / 200, delta=0.001)
        self.assertAlmostEqual(line["bias2_corrected"], 0, delta=3e-5)

    def test_minus_binds_less_than_a_power(self):
        self.fitplot("biasvar", "--function=-x^2", "--range", "1.999999..2.000001", "--series", "s.csv")
        value = next(row["y"] for row in self.rows("s.csv") if row["series"] == "true_function")
        self.assertAlmostEqual(float(value), -4, 4)

    def test_terms_too_small_to_represent(self):
        self.refused("biasvar", "--function", "1e-170*x", "--noise", 0, says=["--function", "rescale"])
        self.refused("sweep", "--function", "0", "--noise", "1e-170", says=["--noise", "rescale"])

    def test_an_exact_fit_has_no_bias(self):
        model = self.model("biasvar", "--function", "0.1*x+0.7", "--noise", 0, "--model", "linear")
        self.assertEqual(model["bias2_state"], "unresolved")

    def test_terms_add_up_at_every_point(self):
        for source in (["--noise", "0.1 + 0.02*abs(x)"], HOUSES, [*HOUSES, "--noise", 30, "--along", "district"]):
            self.fitplot("biasvar", *source, "--rounds", 10, "--plot", "terms,totals", "--series", "s.csv")
            points = {}
            for row in self.rows("s.csv"):
                points.setdefault((row["panel"], row["model"], row["x"]), {})[row["series"]] = float(row["y"])
            self.assertGreater(len(points), 10)
            for terms in points.values():
                if "noise_at_most" in terms:
                    self.assertAlmostEqual(terms.pop("bias2_plus_noise") / (terms["noise_at_most"] + terms["bias2_at_least"]), 1, 12)
                self.assertAlmostEqual(terms.pop("error") / sum(terms.values()), 1, 12)


class Files(Terms):
    def drawn(self, rows, noise):
        draw = random.Random(1)
        points = [draw.uniform(-5, 5) for _ in range(rows)]
        return self.write("a.csv", table("x,f,y", [(x, bumps(x), bumps(x) + draw.gauss(0, noise)) for x in points]))

    def test_halves_recover_the_simulation(self):
        models = ["--model", "knn:n_neighbors=100", "--model", "tree", "--rounds", 100]
        simulated = self.json("biasvar", *models, "--noise", 0.3, "--train", 500, "--test", 2000)["models"]
        options = ["biasvar", self.drawn(3000, 0.3), "--exact", "f", "--test-size", 2000]
        result = self.json(*options, *models)
        self.assertEqual(result["features"], [{"name": "x", "type": "number"}])
        (smooth, tree), (true_smooth, true_tree) = result["models"], simulated
        self.assertAlmostEqual(smooth["bias2"] / true_smooth["bias2_corrected"], 1, delta=0.3)
        self.assertAlmostEqual(tree["variance"] / true_tree["variance"], 1, delta=0.15)
        self.assertAlmostEqual(tree["bias2"], 0, delta=0.008)
        self.assertAlmostEqual(tree["noise"], 0.09, delta=0.01)
        overlapping = [*options, "--model", "tree", "--resample", "bootstrap"]
        self.assertGreater(self.model(*overlapping)["bias2"], 0.03)
        self.assertIn("given this sample", self.figure_text(*overlapping))

    def test_noise_is_never_called_bias(self):
        self.write("a.csv", table("x,y", [(x, 2 * x + side) for x in range(200) for side in (-1, 1)]))
        model = self.model("biasvar", "a.csv", "--model", "linear")
        self.assertAlmostEqual(model["bias2_plus_noise"], 1, delta=0.05)
        self.assertEqual((model["bias2"], model["noise"], model["bias2_corrected"]), (None, None, None))
        self.assertIn("bias² + noise", self.figure_text("biasvar", "a.csv", "--model", "linear", "--noise", "unknown"))
        replicated = ["biasvar", "a.csv", "--model", "linear", "--noise", "replicates"]
        self.assertEqual(self.model(*replicated)["noise"], 2)
        self.assertLess(self.model(*replicated)["bias2"], 0)
        self.assertIn("not detectable", self.figure_text(*replicated))

    def test_a_value_with_many_digits_is_swept_once(self):
        points = self.json("sweep", "--model", "ridge", "--rounds", 2, "--vary", "alpha=0.6309573444801932,1")["points"]
        self.assertEqual([point["value"] for point in points], [0.6309573444801932, 1])

    def test_a_column_that_numbers_the_replicates_is_named(self):
        rows = [(dose, n, 2 * dose + n % 2) for dose in range(12) for n in (1, 2, 3)]
        options = ["biasvar", self.write("a.csv", table("dose,Replicate,y", rows)), "--model", "linear", "--noise", "replicates"]
        self.refused(*options, says="--ignore 'Replicate'")
        self.assertAlmostEqual(self.model(*options, "--ignore", "Replicate")["noise"], 1 / 3)

    def test_refits_made_elsewhere(self):
        options = ["biasvar", self.write("a.csv", "y,f,a,b\n0,0,1,3\n"), "--fits", "a,b", "--exact", "f", "--noise", 0.5]
        model = self.model(*options)
        self.assertEqual([model[key] for key in ("bias2", "variance", "noise", "error")], [4, 1, 0.25, 5.25])
        self.assertEqual([model[key + "_corrected"] for key in ("bias2", "variance", "bias2_plus_noise")], [3, 2, 3.25])
        self.assertIn("5.25 = bias² 3.00* + variance 2.00 + noise 0.25", self.figure_text(*options))

    def refits(self, header):
        """Two refits of variance 1 and no bias for each of two models, and noise of 0.25."""
        gauss = random.Random(2).gauss
        rows = []
        for _ in range(4000):
            x1, x2 = gauss(0, 1), gauss(0, 1)
            exact = 2 * x1 + x2
            row = {"x1": x1, "x2": x2, "y": exact + gauss(0, 0.5), "rival": exact + gauss(0, 0.2)}
            row.update({name: exact + gauss(0, 1) for name in ("a_1", "a_2", "b_1", "b_2")})
            rows.append([round(row[name], 4) for name in header.split(",")])
        return ["biasvar", self.write("a.csv", table(header, rows)), "--target", "y", "--fits", "a_*"]

    def test_two_refits_give_all_their_variance(self):
        options = self.refits("y,a_1,a_2")
        model = self.model(*options)
        self.assertAlmostEqual(model["variance"], 0.5, delta=0.03)
        self.assertAlmostEqual(model["variance_corrected"], 1, delta=0.06)
        self.assertAlmostEqual(model["bias2_plus_noise_corrected"], 0.25, delta=0.06)
        drawn = self.series(*options, "--plot", "terms,totals")
        self.assertEqual(list(drawn["totals", "a", "variance"].values()), [model["variance_corrected"]])
        for variance in drawn["terms", "a", "variance"].values():
            self.assertAlmostEqual(variance, 1, delta=0.3)
        self.assertIn(f"{model['variance_corrected']:.4f}", self.fitplot(*options).stdout)

    def test_another_models_refit_is_never_the_axis(self):
        for header, axis in [("y,a_1,a_2,b_1,b_2", "y"), ("x1,x2,y,a_1,a_2,b_1,b_2", "x1"),
                             ("x2,y,a_1,a_2,rival", "x2")]:
            self.fitplot(*self.refits(header), "-o", "a.svg")
            self.assertIn(f"vary along {axis},", self.read("a.svg").decode())

    def test_models_are_ranked_on_all_the_training_rows(self):
        """These leaves cannot be split from half of the rows, so only there does the tree lose."""
        gauss = random.Random(0).gauss
        self.write("a.csv", table("x,y", [(x, 5 * (x > 0) + gauss(0, 0.3)) for x in (gauss(0, 1) for _ in range(400))]))
        options = ["a.csv", "--model", "linear", "--model", "tree:min_samples_leaf=100,label=stump"]
        result = self.json("biasvar", *options)
        self.assertRegex(result["verdict"], r"^On all 280 training rows, stump has \d+% less error than linear\. "
                                            r"In refits on 140 rows, linear has ")
        for refitted, fitted in zip(result["models"], self.json("fit", *options)["models"]):
            self.assertAlmostEqual(refitted["error_on_all_rows"] / fitted["mse"], 1, 12)
        others = [*HOUSES, "--model", "knn", "--model", "boosting:n_estimators=5", "--model", "forest:n_estimators=3"]
        for refitted, fitted in zip(self.json("biasvar", *others, "--rounds", 6)["models"],
                                    self.json("fit", *others)["models"]):
            self.assertAlmostEqual(refitted["error_on_all_rows"] / fitted["mse"], 1, 12)
        swept = ["sweep", "a.csv", "--vary", "min_samples_leaf=1,100"]
        self.assertEqual([self.json(*swept)[key] for key in ("best", "best_on_all_rows")], [1, 100])
        self.assertIn("On all 280 training rows, take min_samples_leaf = 100", self.figure_text(*swept))

    def test_each_way_to_resample_says_how_many_rows(self):
        for way, rows in [("halves", 700), ("subsets", 140), ("bootstrap", 1400), ("kfold", 1260)]:
            options = ["biasvar", *HOUSES, "--model", "ridge", "--rounds", 10, "--resample", way]
            self.assertEqual(self.json(*options)["rows_per_fit"], rows)
            self.assertIn(f" {rows:,} rows", self.figure_text(*options))

    def test_along_a_date_or_the_target(self):
        options = ["biasvar", *HOUSES, "--model", "linear", "--along"]
        self.assertRegex(self.figure_text(*options, "sold"), "2023.* 2024")
        self.assertIn("regression to the mean", self.figure_text(*options, "target"))

    def test_the_verdict_knows_sampling_error(self):
        def verdict(*models):
            return self.json("biasvar", *HOUSES, *(word for model in models for word in ("--model", model)))["verdict"]

        self.assertRegex(verdict("tree", "bagging"), r"^bagging has 4\d% less error than tree .*whole gap .* variance$")
        self.assertRegex(verdict("mean", "linear"), "^linear has .* whole gap comes from lower bias²")
        self.assertIn("within sampling error", verdict("linear", "ridge:alpha=0.1"))

    def test_too_few_rows(self):
        self.refused("biasvar", self.drawn(40, 1), "--resample", "subsets", says=["too few rows", "lower --rounds"])


class Rates(Terms):
    """How often a statement is false. docs/decomposition.md quotes these."""

    SEEDS = 200

    def resolved(self, results):
        return sum(result["models"][0]["bias2_state"] == "resolved" for result in results) / len(results)

    def lines(self, bend, count):
        """y = 2x + bend·x² + noise on 300 rows, a third of which repeat an x."""
        names = []
        for seed in range(count):
            draw = random.Random(seed)
            points = [round(draw.uniform(-2, 2), 4) for _ in range(200)]
            rows = [(x, 2 * x + bend * x * x) for x in points + points[:100]]
            names.append(self.write(f"{seed}.csv", table("x,f,y", [(x, f, f + draw.gauss(0, 1)) for x, f in rows])))
        return ["biasvar", *names, "--target", "y", "--features", "x", "--model", "linear", "--split", "random"]

    def simulated(self, options, count):
        lines = [f"biasvar --noise 1 --test 100 --seed {seed} {options}\n" for seed in range(count)]
        return self.each("batch", self.write("jobs.txt", "".join(lines)))

    def test_a_line_on_a_file_of_a_line_has_no_bias(self):
        command = self.lines(0, self.SEEDS)
        for options in ["--noise 1", "--noise replicates", "--exact f", "--exact f --rounds 4",
                        "--exact f --resample subsets --rounds 10", "--exact f --resample bootstrap",
                        "--exact f --resample kfold --rounds 10"]:
            with self.subTest(options):
                self.assertLess(self.resolved(self.each(*command, *options.split())), 0.05)

    def test_a_simulated_line_has_no_bias(self):
        for options in ["--function 2*x --model linear", "--function 2*x --model linear --rounds 2",
                        "--function 1 --model mean --rounds 10", "--function x --model linear:degree=7 --train 25"]:
            with self.subTest(options):
                self.assertLess(self.resolved(self.simulated(options, self.SEEDS)), 0.05)

    def test_a_bend_is_found(self):
        command = self.lines(1, 20)
        self.assertEqual(self.resolved(self.each(*command, "--noise", 1)), 1)
        self.assertEqual(self.resolved(self.each(*self.lines(0.4, 20), "--exact", "f")), 1)
        self.assertEqual(self.resolved(self.simulated("--function 2*x+0.04*x^2 --model linear", 20)), 1)

    def test_equal_models_from_elsewhere_tie(self):
        """Each fit is off by a slope of its own, so three of them say little about their model."""
        names = []
        for seed in range(self.SEEDS):
            draw = random.Random(seed)
            slopes = [draw.gauss(1, 0.5) for _ in range(6)]
            rows = [[round(x * slope, 3) for slope in slopes] + [round(x + draw.gauss(0, 1), 3)]
                    for x in (draw.gauss(0, 1) for _ in range(100))]
            names.append(self.write(f"{seed}.csv", table("a1,a2,a3,b1,b2,b3,y", rows)))
        results = self.each("biasvar", *names, "--target", "y", "--fits", "a*", "--fits", "b*")
        self.assertLess(sum("less error" in result["verdict"] for result in results) / len(results), 0.05)

    def test_errors_in_runs_prove_nothing(self):
        """Each model's errors are shared by runs of 20 rows, and are as large as the other's."""
        names = []
        for seed in range(100):
            gauss = random.Random(seed).gauss
            rows = []
            for a, b in [(gauss(0, 1), gauss(0, 1)) for _ in range(20)]:
                rows += [[round(y + miss, 2) for miss in (a, a, b, b, 0)] for y in (gauss(0, 3) for _ in range(20))]
            names.append(self.write(f"{seed}.csv", table("a1,a2,b1,b2,y", rows)))
        results = self.each("biasvar", *names, "--target", "y", "--fits", "a*", "--fits", "b*", "--noise", 1)
        self.assertLess(sum("less error" in result["verdict"] for result in results) / len(results), 0.09)
        self.assertLess(self.resolved(results), 0.05)


class Figures(Terms):
    def test_the_polynomials(self):
        text = self.figure_text("biasvar", *SINE, *DEGREES, "--plot", "beam,terms,totals")
        for words in ["y = sin(2πx) + noise", "752 ≈ bias² 0* + variance 752 + noise 0.090", "22 of 50",
                      "up to 25,878", "90% of its error to one wild fit", "752 * (bar cut short)"]:
            self.assertIn(words, text)
        self.assertIn("−2 −1 0 1 2", text)
        self.assertEqual(text.count("0.0 0.2 0.4 0.6 0.8 1.0 expected squared error"), 1)

    def test_a_far_worse_model_gets_its_own_axis(self):
        options = ["biasvar", "--function", "1000*x", "--model", "linear", "--model", "mean", "--plot", "terms"]
        self.assertRegex(self.figure_text(*options), r"0\.008 0\.010 .* on a larger scale .* 20M")
        self.assertNotIn("larger scale", self.figure_text(*options, "--log"))
        self.assertNotIn("larger scale", self.figure_text(*options, "--ylim", "0..1"))

    def test_formulas_keep_their_meaning(self):
        for typed, shown in [("2*pi*x", "2πx"), ("1/2*x", "1/2·x"), ("x^4*x", "x^4·x"), ("1e-3*x", "1e-3·x"),
                             ("x**2-1.5*cos(x)", "x²−1.5 cos(x)"), ("x>0 ? 1 : 0", "(x>0 ? 1 : 0)")]:
            printed = self.fitplot("biasvar", "--function", typed, "--model", "mean", "--rounds", 2).stdout
            self.assertIn(f"y = {shown} + noise", printed)

    def test_the_longest_formula(self):
        formula = "+".join(["x"] * 1000)
        for command in ("biasvar", "sweep"):
            text = self.figure_text(command, "--function", formula, "--model", "tree", "--rounds", 2)
            self.assertRegex(text, r"y = x\+x\S+ … \S+ \+ noise \(sd 0\.1\)")

    def test_a_wild_row_is_named_and_shapes_no_panel(self):
        draw = random.Random(0)
        rows = [[x, x + draw.gauss(0, 1), x + draw.gauss(0, 0.1), x + draw.gauss(0, 0.1)] for x in range(1000, 1400)]
        rows[300][2:] = [1200, 1400]
        options = ["biasvar", self.write("a.csv", table("x,y,a1,a2", rows)), "--fits", "a*"]
        self.assertEqual([row["line"] for row in self.model(*options)["wild_rows"]], [302])
        self.assertAlmostEqual(self.model(*options)["error"], 26, delta=0.2)
        self.assertLess(max(self.series(*options)["terms", "a", "error"].values()), 2)
        self.assertIn("a owes 96% of its error to line 302", self.fitplot(*options).stdout)
        self.assertIn("not drawn: line 302", self.figure_text(*options))

    def test_bins_say_what_they_hold(self):
        def caption(values):
            self.write("a.csv", table("x,y,a1,a2", [(x, i % 7, 3, 4) for i, x in enumerate(values)]))
            return self.figure_text("biasvar", "a.csv", "--fits", "a*", "--along", "x")

        self.assertIn("bins of about equal count", caption(range(400)))
        self.assertIn("4 bins of 40 to 200 rows", caption([1] * 200 + [2] * 100 + [3] * 60 + [4] * 38 + [5] * 2))

    def test_the_worst_levels_are_named_among_thousands(self):
        rows = [(f"common{i % 20}", 1, 0, 0) for i in range(2000)] + [(f"rare{i}", 1, 0, 0) for i in range(15000)]
        rows += [("dreadful", 9, 0, 0)] * 2 + [("poor", 2, 0, 0)] * 50
        options = ["biasvar", self.write("a.csv", table("g,y,a1,a2", rows)), "--fits", "a*", "--along", "g"]
        errors = self.series(*options)["terms", "a", "error"]
        self.assertEqual((len(errors), errors["dreadful"], errors["poor"], errors["(other)"]), (14, 81, 4, 1))
        self.assertIn("dreadful", self.figure_text(*options, "--size", "260x420"))

    @needs_data
    def test_california_and_ames(self):
        options = ["biasvar", DATA / "california_housing.csv", "--target", "MedHouseVal", "--model", "linear"]
        self.assertEqual([row["line"] for row in self.model(*options)["wild_rows"]], [19008])
        self.assertLess(max(self.series(*options)["terms", "linear", "variance"].values()), 0.05)
        options = ["biasvar", DATA / "wild/ames_train.csv", "--target", "SalePrice", "--model", "tree", "--rounds", 10]
        self.assertRegex(self.figure_text(*options), r"6 bins of 2\d to 120 rows")
        levels = self.series(*options, "--along", "Neighborhood")["terms", "tree", "error"]
        self.assertLessEqual({"NoRidge", "StoneBr", "NridgHt", "Edwards"}, set(levels))


class Sweeps(Terms):
    def test_early_stopping(self):
        result = self.json("sweep", "--model", "boosting:min_samples_leaf=1", "--noise", 0.5, "--rounds", 20,
                           "--vary", "n_estimators=1..60")
        first, last = result["points"][0], result["points"][-1]
        self.assertTrue(1 < result["simplest"] <= result["best"] < 20)
        self.assertTrue(first["bias2"] > last["bias2"] and first["variance"] < last["variance"])
        self.assertLess(last["train_error"], 0.01)

    def test_the_learning_curve_of_a_mean(self):
        """Its variance is σ²/n, and its training error σ²(n − 1)/n."""
        options = ["sweep", "--model", "mean", "--function", "0", "--noise", 1, "--rounds", 3000, "--test", 5,
                   "--vary", "train_size=0.1..1"]
        points = self.json(*options)["points"]
        self.assertEqual([point["rows_per_fit"] for point in points], list(range(5, 55, 5)))
        for point in points:
            self.assertAlmostEqual(point["variance"] * point["rows_per_fit"], 1, delta=0.1)
            self.assertAlmostEqual(point["train_error"], 1 - 1 / point["rows_per_fit"], delta=0.04)
        self.assertIn("Error 1.02 with 50 training rows, 2% less than with 25: more rows would do little", self.figure_text(*options))

    def test_a_wide_range_goes_by_ratio_and_larger_can_be_simpler(self):
        result = self.json("sweep", *HOUSES, "--model", "ridge", "--rounds", 4, "--vary", "alpha=0.001..1000")
        self.assertEqual([point["value"] for point in result["points"]][::2], [0.001, 0.01, 0.1, 1, 10, 100, 1000])
        self.assertGreater(result["simplest"], result["best"])

    def test_a_learning_curve_ends_at_all_the_training_rows(self):
        model = [*HOUSES, "--model", "forest:n_estimators=5"]
        options = ["sweep", *model, "--rounds", 4, "--vary", "train_size=0.1,0.5,0.8"]
        result = self.json(*options)
        points = result["points"]
        self.assertEqual([(point["value"], point["rows_per_fit"]) for point in points],
                         [(0.1, 140), (0.5, 700), (0.8, 1120), (1, 1400)])
        self.assertAlmostEqual(points[-1]["error"] / self.model("fit", *model)["mse"], 1, 12)
        self.assertEqual(points[1]["variance"], self.model("biasvar", *model, "--rounds", 4)["variance"])
        self.assertEqual((points[2]["variance"], result["simplest"]), (None, None))
        drawn = self.series(*options)["sweep", "forest:n_estimators=5", "error"]
        self.assertEqual(list(drawn), ["140", "700", "1120", "1400"])
        self.assertNotIn("simplest", self.figure_text(*options))

    def test_still_falling_needs_a_tenth_over_the_last_doubling(self):
        def falls(*options):
            result = self.json("sweep", "--rounds", 20, "--test", 200, *options)
            if result["still_falling"]:
                self.assertIn(result["simplest"], (None, result["best"]))
            return result["still_falling"]

        boosting = ["--model", "boosting:min_samples_leaf=5", "--train", 200, "--vary"]
        self.assertTrue(falls(*boosting, "n_estimators=1..20"))
        self.assertTrue(falls(*boosting, "n_estimators=1,20"))
        self.assertFalse(falls(*boosting, "n_estimators=1,100"))
        self.assertTrue(falls("--model", "knn", "--vary", "n_neighbors=10..30"))
        self.assertFalse(falls("--model", "knn", "--noise", 0, "--vary", "n_neighbors=1,10"))
        self.assertTrue(falls("--model", "tree", "--vary", "train_size=0.1..1"))
        self.assertFalse(falls("--model", "linear", "--vary", "train_size=0.1,1"))

    def test_a_learning_curve_says_whether_more_rows_would_help(self):
        def verdict(rows, width, sizes="0.25,0.5,1", noise=1, seed=0):
            """A line's error is about noise² (1 + width / training rows)."""
            draw = random.Random(seed).gauss
            xs = [[round(draw(0, 1), 3) for _ in range(width)] for _ in range(rows)]
            self.write("a.csv", table(",".join([*(f"x{i}" for i in range(width)), "y"]), [(*x, x[0] + draw(0, noise)) for x in xs]))
            options = ["sweep", "a.csv", "--model", "linear", "--features", "*", "--rounds", 10, "--vary", f"train_size={sizes}"]
            return self.json(*options)["more_rows"], re.search("^Error .*: (.*)", self.fitplot(*options).stdout, re.M)[1]

        self.assertEqual(verdict(2000, 2), ("little", "more rows would do little for this model"))
        self.assertEqual(verdict(400, 80), ("should_help", "more rows should help"))
        self.assertEqual(verdict(1000, 55), ("may_help", "more rows may help a little"))
        self.assertEqual(verdict(50, 4), ("unclear", "the test rows cannot tell whether more rows would help"))
        self.assertEqual(verdict(300, 2, noise=0)[0], "little")
        self.assertEqual(verdict(2000, 2, "0.9,1"), ("untried", "start at half the rows to see whether more would help"))

    def test_the_simplest_gives_up_little(self):
        for seed in range(5):
            for model, values in [("tree", "max_depth=1..12"), ("knn", "n_neighbors=1..30")]:
                result = self.json("sweep", *HOUSES, "--model", model, "--vary", values, "--rounds", 4,
                                   "--test-size", 60, "--seed", seed)
                errors = {point["value"]: point["error"] for point in result["points"]}
                self.assertLessEqual(errors[result["simplest"]], 1.02 * errors[result["best"]])

    def test_a_small_but_certain_loss_is_not_simplest(self):
        """Both errors scatter far more than their difference does."""
        result = self.json("sweep", "--model", "ridge", "--function", "x", "--noise", 1, "--rounds", 1000,
                           "--vary", "alpha=0,2")
        exact, shrunk = (point["error"] for point in result["points"])
        self.assertTrue(exact < shrunk < 1.02 * exact)
        self.assertEqual(result["simplest"], 0)

    def test_unresolved_variance_is_not_drawn_as_bias(self):
        options = ["sweep", *SINE, "--model", "linear", "--vary", "degree=1..12"]
        result = self.json(*options)
        self.assertEqual((result["best"], {point["bias2_state"] for point in result["points"][5:]}), (3, {"unresolved"}))
        self.assertRegex(self.fitplot(*options).stdout, r"\n +10 +12,118 +\? +12,086 +0\.09000 ")
        self.assertIn("not drawn where the variance drowns it", self.figure_text(*options))
        on_file = ["sweep", *HOUSES, "--model", "linear", "--vary", "degree=1,12", "--rounds", 10]
        self.assertIn("not drawn where the variance drowns it", self.figure_text(*on_file))

    def test_words_among_the_values(self):
        options = ["sweep", *HOUSES, "--rounds", 4, "--vary"]
        points = self.json(*options, "max_depth=None,2,4")["points"]
        self.assertEqual([point["value"] for point in points], [2, 4, "none"])
        self.assertEqual(points[2]["error"], self.model("biasvar", *HOUSES, "--rounds", 4, "--model", "tree")["error"])
        self.assertIn("2 4 none max_depth", self.figure_text(*options, "max_depth=2,4,none"))
        self.assertEqual(self.json(*options, "weights=uniform,distance", "--model", "knn")["best"], "distance")
        self.refused(*options, "max_depth=2,all", status=2, says=["'all'", "none"])
