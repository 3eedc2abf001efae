"""Predictions made elsewhere, the rows that carry a score, and what is said of models."""

import math
import random

from support import DATA, HOUSES, Case, needs_data, noisy_predictions, table


def r2_of(pairs):
    mean = sum(y for y, _ in pairs) / len(pairs)
    return 1 - sum((y - p) ** 2 for y, p in pairs) / sum((y - mean) ** 2 for y, _ in pairs)


def friedman(rows, seed=0):
    draw = random.Random(seed)
    for _ in range(rows):
        x = [round(draw.random(), 4) for _ in range(10)]
        yield *x, round(10 * math.sin(math.pi * x[0] * x[1]) + 20 * (x[2] - 0.5) ** 2 + 10 * x[3] + 5 * x[4] + draw.gauss(0, 1), 4)


class Given(Case):
    def score(self, header, rows, *options):
        self.result = self.json("score", self.write("a.csv", table(header, rows)), *options)
        return {model["name"]: model for model in self.result["models"]}

    def test_an_infinite_prediction_is_a_diverged_model(self):
        rows = [(1, 1.2, 1), (2, 2.2, 2), (3, 2.8, 3), (4, 4.1, "inf"), (5, 5.1, "-Infinity")]
        models = self.score("actual,good_pred,bad_pred", rows, "-o", "a.png")
        self.assertAlmostEqual(models["good_pred"]["r2"], 0.986)
        self.assertEqual([models["bad_pred"][key] for key in ("diverged", "r2", "rmse", "bias")], [2, None, None, None])
        self.assertIn("diverged", self.figure_text("score", "a.csv"))
        self.refused("score", "a.csv", "--pred", "bad_pred", says=["a.csv:5", "diverged"])
        self.refused("biasvar", "a.csv", "--fits", "*_pred", says=["a.csv:5", "diverged"])

    def test_a_model_that_skips_its_worst_rows_is_not_ranked(self):
        good, poor = noisy_predictions(200), random.Random(1)
        misses = [poor.gauss(0, 0.8) for _ in good]
        rows = [(y, p, round(y + miss, 4) if abs(miss) < 0.5 else "") for (y, p), miss in zip(good, misses)]
        for order in (rows, sorted(rows), [row if row[0] < 5 else (*row[:2], "") for row in sorted(rows)]):
            models = self.score("y,good_pred,poor_pred", order)
            self.assertAlmostEqual(models["good_pred"]["r2"], r2_of(good))
            self.assertLess(models["poor_pred"]["mse"], models["good_pred"]["mse"])
            self.assertEqual((models["poor_pred"]["ranked"], "verdict" in self.result), (False, False))
        self.fitplot("report", "a.csv", "--pred", "*_pred", "-o", "r.md")
        self.assertRegex(self.read("r.md").decode(), r"good\\_pred does better than.*Not ranked.*poor\\_pred")

    def test_a_forecast_that_starts_late_is_compared_on_the_common_rows(self):
        pairs = noisy_predictions(100)
        models = self.score("y,a_pred,lag_pred", [(y, p, p + 1 if i >= 12 else "") for i, (y, p) in enumerate(pairs)])
        self.assertAlmostEqual(models["a_pred"]["r2"], r2_of(pairs[12:]))
        self.assertAlmostEqual(models["a_pred"]["own_rows"]["r2"], r2_of(pairs))
        self.assertIn("a_pred has the least error", self.result["verdict"])
        self.assertIn("On all the 100 rows", self.fitplot("score", "a.csv").stdout)

    def test_a_long_file_scores_as_its_wide_form_does(self):
        wide = [(y, p, round(2 * p - y, 4)) for y, p in noisy_predictions(60)]
        expected = self.score("actual,a_pred,b_pred", wide)
        long = [(name, row[0], row[i]) for i, name in ((1, "a_pred"), (2, "b_pred")) for row in wide]
        for rows in (long, random.Random(0).sample(long, len(long))):
            for name, model in self.score("Model,actual,predicted", rows, "-o", "a.png").items():
                self.assertAlmostEqual(model["r2"], expected[name]["r2"])
                worst = model["worst_rows"][0]
                self.assertEqual(rows[worst["line"] - 2], (name, worst["truth"], worst["prediction"]))
            self.assertIn("a_pred has the least error: 75% less", self.result["verdict"])
        self.assertEqual(list(self.score("Model,actual,predicted", long, "--ignore", "model")), ["predicted"])
        self.fitplot("report", "a.csv", "--pred", "predicted", "-o", "r.html")

    def test_a_blank_in_a_long_file_does_not_shift_tied_rows(self):
        wide = [(i % 2, 50 if i == 0 else i % 2 + i / 1000, "" if i == 0 else i % 2 + i / 1000) for i in range(200)]
        models = self.score("model,y,y_pred", [(name, row[0], row[i]) for i, name in ((1, "a"), (2, "b")) for row in wide])
        self.assertEqual(models["a"]["r2"], models["b"]["r2"])

    def test_levels_with_different_truths_are_not_pooled_unasked(self):
        small, large = noisy_predictions(30), [(y + 100, p + 100) for y, p in noisy_predictions(30, 1)]
        for column in ("model", "variable"):
            rows = [("a", *pair) for pair in small] + [("b", *pair) for pair in large]
            self.refused("score", self.write("a.csv", table(f"{column},actual,predicted", rows)),
                         says=[f"--per {column}", f"--ignore {column}"])
            models = self.score(f"{column},actual,predicted", rows, "--per", column)
            self.assertAlmostEqual(models["b"]["r2"], r2_of(large))
            self.assertNotIn("verdict", self.result)
        cars = [(f"car {i}", *pair) for i, pair in enumerate(small)]
        self.assertAlmostEqual(self.score("model,actual,predicted", cars)["predicted"]["r2"], r2_of(small))

    def test_rows_marked_for_training_are_scored_apart(self):
        train, test = [(y, round(y + (p - y) / 9, 4)) for y, p in noisy_predictions(40)], noisy_predictions(20, 1)
        for column, marks in [("set", ("train", "test")), ("Split", ("Training", "Validation")), ("is_test", (0, 1)),
                              ("is_train", (True, False))]:
            model = self.score(f"{column},y,y_pred", [(marks[0], *pair) for pair in train] + [(marks[1], *pair) for pair in test])["y_pred"]
            self.assertAlmostEqual(model["r2"], r2_of(test))
            self.assertAlmostEqual(model["train"]["r2"], r2_of(train))
        self.assertIn("20 rows where is_train is False", self.figure_text("score", "a.csv"))
        self.assertIsNone(self.score("set,y,y_pred", [("train", *pair) for pair in train])["y_pred"]["r2_interval"])

    def test_each_target_gets_only_its_own_predictions(self):
        rows = [(y, p, y + 1, p + 1, p) for y, p in noisy_predictions(9)]
        for header, own in [("a_true,a_pred,b_true,b_pred,a_pred_svm", ["a_pred", "a_pred_svm"]),
                            ("y_true_1,y_pred_1,y_true_2,y_pred_2,x", ["y_pred_1"]),
                            ("price,rf_price_pred,size,rf_size_pred,x", ["rf_price_pred"])]:
            self.assertEqual(list(self.score(header, rows, "--target", header.split(",")[0])), own)

    def test_no_model_is_built_on_predictions_without_a_warning(self):
        rows = [(i % 7, y, p, round(p - 1 - i % 3, 4), round(p + 1 + i % 5, 4)) for i, (y, p) in enumerate(noisy_predictions(90))]
        options = [self.write("a.csv", table("x,measured,predicted,lower,upper", rows)), "--target", "measured", "--model", "linear"]
        for command in (["fit"], ["diagnose"], ["biasvar"], ["sweep", "--vary", "train_size=0.5,1"], ["report", "-o", "r.md"]):
            self.assertIn("('predicted', 'lower', 'upper')", self.warning(self.json(*command, *options), "prediction_as_feature"))
        self.assertRegex(self.read("r.md").decode(), r"## Warnings\s+- the features include")
        self.assertIn("('lower', 'upper')", self.fitplot("fit", *options, "--ignore", "predicted").stderr)
        for choice in (["--features", "*"], ["--ignore", "predicted,lower,upper"]):
            self.assertNotIn("predictions", self.fitplot("fit", *options, *choice).stderr)
        self.write("a.csv", table("x,measured,wind_forecast", [(x, y, p + 100) for x, y, p, *_ in rows]))
        self.assertNotIn("predictions", self.fitplot("fit", *options).stderr)

    def test_no_axis_reads_predicted_actual(self):
        for truth, is_named in (("actual", False), ("y_true", False), ("price", True)):
            self.write("a.csv", table(f"{truth},a_pred,b_pred", [(y, p, p + 1) for y, p in noisy_predictions(20)]))
            self.assertEqual(f"predicted {truth}" in self.figure_text("score", "a.csv", "--target", truth), is_named)

    def test_obs_and_pred(self):
        self.assertAlmostEqual(self.score("obs,pred", [(1, 1.2), (2, 1.9), (3, 3.4), (4, 3.8)])["pred"]["r2"], 0.95)
        self.score("Obs,actual,pred", [(1, 5, 5), (2, 7, 8)])
        self.assertEqual(self.result["target"]["name"], "actual")

    def test_the_bias_is_the_mean_of_prediction_less_truth(self):
        self.assertEqual(self.score("y,y_pred", [(1, 2), (2, 2), (3, 5), (4, 3)])["y_pred"]["bias"], 0.5)
        self.assertRegex(self.fitplot("score", "a.csv").stdout, r" bias\n.* \+0\.500")

    def test_the_rows_that_carry_a_score_are_named(self):
        pairs = noisy_predictions(100)
        rows = [(f"S-{i}", 1000 + i, y, p + 30 * (i == 41)) for i, (y, p) in enumerate(pairs)]
        for header, options, name, said in [("tube,order_id,y,y_pred", [], "1041", "order_id 1041"),
                                            ("tube,n,y,y_pred", [], "43", "line 43"),
                                            ("tube,order_id,y,y_pred", ["--id", "tube"], "S-41", "S-41")]:
            model = self.score(header, rows, *options)["y_pred"]
            worst = model["worst_rows"]
            self.assertEqual((len(worst), worst[0]["line"], worst[0]["id"]), (10, 43, name))
            self.assertAlmostEqual(worst[0]["share"], (rows[41][3] - rows[41][2]) ** 2 / model["mse"] / 100)
            self.assertAlmostEqual(model["without_worst"]["r2"], r2_of(pairs[:41] + pairs[42:]))
            for text in (self.fitplot("score", "a.csv", *options).stdout, self.figure_text("score", "a.csv", *options)):
                self.assertIn(f"One row ({said}) is 97% of the squared error", text)

    @needs_data
    def test_real_files(self):
        result = self.json("score", DATA / "more/fire_predictions.csv")
        self.assertEqual({model["name"]: (model["rows"], round(model["r2"], 6)) for model in result["models"]},
                         {"Categorized Bayes": (21, -0.328799), "Categorized NB": (21, 0.021605),
                          "Original Bayes": (21, -0.080961), "Original NB": (21, -0.199995)})
        model = self.model("fit", DATA / "wild/ames_train.csv", "--target", "SalePrice")
        self.assertEqual((model["worst_rows"][0]["id"], round(model["worst_rows"][0]["share"], 2), model["versus_mean"]),
                         ("1299", 0.48, "better"))


class Advice(Case):
    def report(self, header, rows, *options):
        result = self.json("report", self.write("a.csv", table(header, rows)), "--rounds", 6, *options)
        return [advice["code"] for advice in result["advice"]]

    def test_few_rows_call_for_more(self):
        codes = self.report("a,b,c,d,e,f,g,h,i,j,y", friedman(300), "--model", "linear", "--model", "boosting", "-o", "r.md")
        self.assertEqual(codes[0], "more_rows")
        self.assertIn("More rows should help", self.read("r.md").decode())

    def next_steps(self, *options):
        return self.fitplot("report", "a.csv", "--rounds", 6, *options).stdout.split("What to try next: ")[1]

    def test_the_gain_of_a_runner_up_is_not_given_as_the_winners(self):
        draw = random.Random(3).gauss
        pairs = [(round(draw(0, 1), 3), round(draw(0, 1), 3)) for _ in range(400)]
        self.write("a.csv", table("a,b,y", [(a, b, round(3 * a + 2 * b + 0.5 * a * b + draw(0, 0.3), 3)) for a, b in pairs]))
        steps = self.next_steps("--model", "linear", "--model", "forest:n_estimators=20,label=forest")
        self.assertIn("More rows may favour forest over linear", steps)
        self.assertNotIn("should help", steps)

    def test_the_logarithm_is_advised_with_the_gain_that_fit_gives(self):
        draw, models = random.Random(0).gauss, ["--model", "linear", "--model", "tree"]
        pairs = [(round(draw(0, 1), 3), round(draw(0, 1), 3)) for _ in range(900)]
        rows = [(a, b, round(math.exp(3 + 0.4 * a + 0.3 * b + draw(0, 0.05)), 3)) for a, b in pairs]
        self.assertEqual(self.report("a,b,y", rows, *models), ["logarithm"])
        *plain, logged = self.json("fit", "a.csv", *models, "--model", "linear:target=log")["models"]
        best = min(plain, key=lambda model: model["mse"])
        self.assertRegex(self.next_steps(*models),
                         "Try the target's logarithm: with target=log, linear has "
                         f"{1 - logged['mse'] / best['mse']:.0%} less squared error than {best['name']} has now.$")
        self.assertEqual(self.report("a,b,y", rows, "--model", "linear"), ["logarithm"])
        self.assertNotIn("logarithm", self.report("a,b,y", rows, *models, "--model", "linear:target=log"))
        self.assertNotIn("logarithm", self.report("a,b,y", [*rows, (0, 0, 0)], *models))
        self.assertNotIn("logarithm", self.report("a,b,y", [(a, b, round(20 + 3 * a + draw(0, 1), 3)) for a, b in pairs], *models))
        self.assertEqual(self.report("a,b,y", rows, *models, "--test-size", 0), [])

    def test_a_logarithm_that_overflows_does_not_stop_the_report(self):
        rows = [(1e6 if i == 290 else i % 17, 2 + i % 17 + i % 3) for i in range(300)]
        self.assertNotIn("logarithm", self.report("x,y", rows, "--model", "linear", "--model", "tree", "--split", "ordered"))

    def test_no_feature_is_asked_for_that_the_model_has(self):
        draw = random.Random(0)
        rows = [(round(draw.uniform(0, 10), 3), int(draw.random() < 0.1)) for _ in range(3000)]
        self.write("a.csv", table("x,promo,y", [(x, promo, round(5 * x - 25 + draw.gauss(0, 1 + 3 * promo), 3)) for x, promo in rows]))
        self.assertIn("a new feature that explains the scatter among the rows where promo = 1", self.next_steps("--model", "linear"))
        self.write("a.csv", table("x,y", [(x, round(5 * x - 25 + 9 * (4.5 < x < 5.5) + draw.gauss(0, 1), 3)) for x, _ in rows]))
        self.assertRegex(self.next_steps("--model", "linear"), "Try another model, or more training rows, where .*x")

    def test_every_sentence_is_about_the_winner_and_none_denies_the_next(self):
        draw = random.Random(0).gauss
        self.write("a.csv", table("x,y", [(x, round(2 * x + draw(0, 1), 3)) for x in (round(draw(0, 1), 3) for _ in range(1000))]))
        models = ["--model", "mean", "--model", "linear", "--model", "tree:min_samples_leaf=20"]
        self.assertRegex(self.next_steps(*models), "^Prefer the simpler model")
        self.assertRegex(self.next_steps("--model", "linear"), r"^These rows point to no one step\.\n")
        for text in (self.fitplot("report", "a.csv", *models, "-o", "r.md").stdout, self.read("r_files/totals.svg").decode()):
            self.assertNotIn("mean loses", text)
        self.assertIn("no clear bias in linear", self.fitplot("report", "a.csv", *models).stdout)

    def test_a_kind_of_model_is_advised_only_where_one_won(self):
        draw, models = random.Random(0).gauss, ["--model", "linear", "--model", "tree:min_samples_leaf=20"]
        xs = [round(draw(0, 1), 3) for _ in range(1000)]
        straight = [(x, round(2 * x + draw(0, 1), 3)) for x in xs]
        self.assertEqual(self.report("x,y", straight, *models), ["simpler"])
        self.assertEqual(self.report("x,y", straight, *models, "--noise", 1), ["near_limit", "simpler"])
        self.assertEqual(self.report("x,y", straight, "--model", "linear"), [])
        self.assertEqual(self.report("x,y", [(x, round(3 * (abs(x) > 1) + draw(0, 1), 3)) for x in xs], *models), ["more_flexible"])
        self.assertEqual(self.report("x,y", [(x, round(draw(0, 1), 3)) for x in xs], *models), [])

    def test_a_report_names_one_winner(self):
        done = self.fitplot("report", *HOUSES, "--model", "forest:n_estimators=30", "--model", "boosting", "--rounds", 4, "-o", "r.md")
        for text in (done.stdout, self.read("r.md").decode(), self.read("r_files/totals.svg").decode()):
            self.assertNotRegex(text, "forest (has the least (squared )?error|and|predicts)|Take forest")
        self.assertIn("boosting has the least error", done.stdout)

    def test_the_mean_is_the_training_mean(self):
        """Along a trend every R² is low, though a line is far better than the mean."""
        draw = random.Random(0).gauss
        self.write("a.csv", table("step,y", [(i, round(i + draw(0, 15), 2)) for i in range(120)]))
        options = ["a.csv", "--split", "ordered", "--model", "mean", "--model", "linear", "--model", "tree"]
        self.assertEqual([model["versus_mean"] for model in self.json("fit", *options)["models"]], ["same", "better", "better"])
        done = self.fitplot("report", *options, "--rounds", 4, "-o", "r.md")
        self.assertNotRegex(done.stdout + self.read("r.md").decode(), "worse than|no better")

    @needs_data
    def test_robberies(self):
        self.fitplot("report", DATA / "more/robberies.csv", "--target", "Robberies", "--split", "ordered", "-o", "r.md")
        self.assertIn("Take linear.", self.read("r.md").decode())
        self.assertNotRegex(self.read("r.md").decode(), "worse than|no better")
