"""--split auto and its overrides, calendar features, and the columns that spoil a score."""

import datetime
import math
import random

from support import DATA, HOUSES, Case, needs_data, table

FOREST = ["--model", "forest:n_estimators=20"]


def day(number):
    return datetime.date(2020, 1, 1) + datetime.timedelta(days=number)


def walk(rows, seed=0):
    draw, level, levels = random.Random(seed).gauss, 0, []
    for _ in range(rows):
        level += draw(0, 1)
        levels.append(round(level, 3))
    return levels


def noise(rows, columns, seed=0):
    draw = random.Random(seed).gauss
    return [[round(draw(0, 1), 4) for _ in range(columns)] for _ in range(rows)]


class Splits(Case):
    def fit(self, header, rows, *options):
        return self.json("fit", self.write("a.csv", table(header, rows)), "--predictions", "p.csv", *options)

    def lines(self):
        return [int(row["line"]) for row in self.rows("p.csv")]

    def assert_split(self, result, kind, column):
        self.assertEqual((result["split"]["kind"], result["split"]["column"]), (kind, column))


class Time(Splits):
    def test_a_series_is_tested_on_its_latest_rows_however_the_file_is_sorted(self):
        rows = [(day(i), y) for i, y in enumerate(walk(300))]
        for order in (rows, rows[::-1], random.Random(1).sample(rows, len(rows))):
            result = self.fit("date,y", order, *FOREST)
            self.assert_split(result, "ordered", "date")
            self.assertEqual(sorted(order[line - 2][0] for line in self.lines()), [day(i) for i in range(210, 300)])
            self.assertIn("--split random", self.warning(result, "split"))
        self.assertIn("last 90 rows of 300 by date, as rows close in date are alike", self.figure_text("fit", "a.csv"))
        self.assertGreater(self.fit("date,y", rows, *FOREST, "--split", "random")["models"][0]["r2"], 0.9)

    def test_time_is_found_under_other_names(self):
        levels = walk(240)
        months = "Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec".split()
        for header, stamp, column in [("step,y", lambda i: (5 * i,), "step"), ("Time (s),y", lambda i: (i / 10,), "Time (s)"),
                                      ("year,month,y", lambda i: (2000 + i // 12, months[i % 12]), "year-month"),
                                      ("yr,month,day,y", lambda i: day(i).timetuple()[:3], "yr-month-day")]:
            with self.subTest(header):
                self.assert_split(self.fit(header, [(*stamp(i), y) for i, y in enumerate(levels)]), "ordered", column)
                self.assertEqual(self.lines(), list(range(170, 242)))

    def test_a_date_that_is_no_feature_still_orders_the_rows(self):
        rows = [(day(i), x, y) for i, (x, y) in enumerate(zip(walk(300, 1), walk(300, 2)))]
        for options in (["--features", "x"], ["--ignore", "date"]):
            self.assert_split(self.fit("date,x,y", rows, *options), "ordered", "date")

    def test_series_that_wander_apart_are_split_by_time_and_equal_times_stay_together(self):
        rows = [(store, day(i), y) for n, store in enumerate("ABCDEFGHIJKL") for i, y in enumerate(walk(45, n))]
        self.assert_split(self.fit("store,date,y", rows), "ordered", "date")
        self.assertEqual(self.lines(), [line for line, row in enumerate(rows, 2) if row[1] >= day(31)])

    def test_a_weekly_pattern_does_not_hide_a_drift(self):
        rows = [(day(i), round(y + 60 * (i % 7 in (0, 2, 4)), 3)) for i, y in enumerate(walk(400))]
        self.assert_split(self.fit("date,y", rows), "ordered", "date")

    def test_ordered_goes_by_the_value_of_the_time(self):
        rows = [(f"2024-01-0{d}", y) for d, y in [(1, 1), (3, 3), (5, 6), (7, 8), (2, 2), (6, 7)]]
        model = self.fit("date,y", rows, "--split", "ordered", "--test-size", 2, "--model", "knn:n_neighbors=2")["models"][0]
        self.assertEqual(self.lines(), [5, 7])
        self.assertEqual(model["mse"], (3.5**2 + 2.5**2) / 2)

    def test_ordered_takes_a_column(self):
        rows = [(day(i * 7 % 10), day(i * 3 % 10), (i * 9) % 10, "ab"[i % 2], i % 4) for i in range(10)]
        self.fit("born,seen,batch,kind,y", rows, "--split", "ordered:batch", "--test-size", 2)
        self.assertEqual(self.lines(), [3, 4])
        self.refused("fit", "a.csv", "--split", "ordered", says=["'born', 'seen'", "ordered:born"])
        self.refused("fit", "a.csv", "--split", "ordered:kind", says="neither dates nor numbers")
        self.refused("fit", "a.csv", "--split", "random:kind", status=2, says="takes no column")

    def test_a_row_with_no_time_is_only_trained_on(self):
        self.fit("date,y", [*((day(i), i % 3) for i in range(9)), ("", 1)], "--split", "ordered")
        self.assertEqual(self.lines(), [8, 9, 10])

    def test_a_duration_called_time_is_no_clock(self):
        draw = random.Random(0)
        times = [round(draw.uniform(1, 60), 2) for _ in range(600)]
        rows = [(time, round(80 * (1 - math.exp(-time / 15)) + draw.gauss(0, 2), 1)) for time in times]
        self.assert_split(self.fit("time,y", rows), "random", None)
        series = [(step / 4, y) for step, y in enumerate(walk(600))]
        self.assert_split(self.fit("time,y", draw.sample(series, len(series))), "ordered", "time")
        self.assert_split(self.fit("time,y", zip(sorted(times), walk(600))), "ordered", "time")

    def test_stores_of_unlike_size_do_not_hide_their_week(self):
        draw = random.Random(0).gauss
        rows = [(day(i), store, round(size + 20 * (day(i).weekday() == 6) + draw(0, 5)))
                for i in range(100) for store, size in (("a", 100), ("b", 2000))]
        self.assertIn("added 'date:weekday',", self.warning(self.fit("date,store,y", rows, "--split", "ordered"), "calendar_features"))

    def test_dates_give_the_cycles_that_the_training_rows_show(self):
        draw = random.Random(0).gauss
        seasons = [(day(i), round(10 * math.sin(2 * math.pi * i / 365.25) + draw(0, 2), 2)) for i in range(1500)]
        weeks = [(day(i), round(5 * (day(i).weekday() == 6) + draw(0, 0.5), 2)) for i in range(300)]
        hours = [(f"{day(i // 24)} {i % 24:02}:00", round(5 * (i % 24 == 7) + draw(0, 0.2), 2)) for i in range(300)]
        for rows, added in [(seasons, "'date:sin(year)', 'date:cos(year)'"), (weeks, "'date:weekday'"), (hours, "'date:hour'")]:
            result = self.fit("date,y", rows, "--split", "ordered")
            self.assertGreater(result["models"][0]["r2"], 0.85)
            self.assertIn(f"added {added},", self.warning(result, "calendar_features"))
        terms = {term["name"]: term["value"] for term in result["models"][0]["coefficients"]}
        self.assertAlmostEqual(terms["date:hour=7"] - terms["date:hour=8"], 5, delta=0.3)
        self.assertEqual(len(self.fit("date,y", seasons[:700], "--split", "ordered")["models"][0]["coefficients"]), 1)


class Groups(Splits):
    def test_subjects_stay_on_one_side(self):
        scores = []
        for seed in range(3):
            named = [(f"P{i}", *row) for i, row in enumerate(noise(60, 5, seed)) for _ in range(10)]
            result = self.fit("patient_id,a,b,c,d,y", named, *FOREST)
            self.assert_split(result, "groups", "patient_id")
            scores.append(result["models"][0]["r2"])
        self.assertLess(sum(scores), 0)
        self.assertEqual(result["ignored"], [{"name": "patient_id", "reason": "it groups the rows"}])
        self.assertEqual(len(self.lines()), 180)
        self.assertGreater(self.model("biasvar", "a.csv", "--model", "tree", "--rounds", 4)["error"], 0.5)
        self.assert_split(self.fit("patient_id,a,b,c,d,y", named, "--ignore", "patient_id"), "groups", "patient_id")

    def test_subjects_with_no_telling_name_are_found_by_what_they_determine(self):
        visits = iter(noise(600, 2, 1))
        rows = [(*row, *next(visits)) for row in noise(60, 3) for _ in range(10)]
        self.assert_split(self.fit("a,b,c,dose,y", rows), "groups", "a")

    def test_a_dozen_patients_are_subjects_and_a_dozen_school_subjects_are_not(self):
        rows = [(f"x{i % 12}", *row) for i, row in enumerate(noise(240, 2))]
        for name, kind, column in [("patient_id", "groups", "patient_id"), ("MRN", "groups", "MRN"), ("subject", "random", None),
                                   ("store_id", "random", None)]:
            self.assert_split(self.fit(f"{name},x,y", rows), kind, column)

    def test_a_subjects_age_is_no_subject(self):
        rows = [(20 + i % 40, *row) for i, row in enumerate(noise(300, 2))]
        self.assert_split(self.fit("patient_age,x,y", rows), "random", None)

    def test_copies_stay_on_one_side(self):
        twice = noise(200, 5) * 2
        for header, rows in [("a,b,c,d,y", twice), ("order,a,b,c,d,y", [(7 * i, *row) for i, row in enumerate(twice)])]:
            result = self.fit(header, rows, *FOREST)
            self.assert_split(result, "groups", None)
            self.assertLess(result["models"][0]["r2"], 0.05)
            self.assertEqual({line % 200 for line in self.lines() if line < 202}, {line % 200 for line in self.lines() if line >= 202})
        self.assertEqual(self.fit(header, rows, "--test-size", 40)["rows"]["test"], 40)

    def test_a_few_copies_are_found_in_a_long_file(self):
        rows = noise(20000, 3)
        self.assert_split(self.fit("a,b,y", rows + rows[:400]), "groups", None)

    def test_a_lone_pair_and_true_replicates_change_nothing(self):
        rows = noise(300, 3)
        self.assert_split(self.fit("a,b,y", [*rows, rows[0]]), "random", None)
        self.assert_split(self.fit("x,y", [(i % 50 / 7, row[0]) for i, row in enumerate(rows)]), "random", None)

    def test_groups_are_scikit_learns(self):
        """GroupShuffleSplit(test_size=1, random_state=0) holds out the last of three groups in NumPy's order."""
        for groups, last in [(["IBM", "eBay", "Apple"], "eBay"), (["zeta", "Zulu", "alpha"], "zeta"), (["1e-05", "3", "0.25"], "3")]:
            rows = [(groups[i % 3], i % 5, i) for i in range(12)]
            self.fit("g,x,y", rows, "--split", "group:g", "--test-size", 0.3)
            self.assertEqual({rows[line - 2][0] for line in self.lines()}, {last})


class SmallFiles(Splits):
    ROWS = [(x, round(2 * x + e, 4)) for x, e in noise(50, 2)]

    def test_every_row_is_scored_out_of_fold(self):
        result = self.fit("x,y", self.ROWS)
        self.assert_split(result, "folds", None)
        self.assertEqual(self.lines(), list(range(2, 52)))
        folded = self.fit("x,y", self.ROWS, "--cv", 10, "--test-size", 0.3)
        self.assertEqual((folded["split"]["kind"], folded["models"][0]["cv"]["r2_pooled"]), ("random", result["models"][0]["r2"]))
        self.assertEqual(result["models"][0]["coefficients"], self.fit("x,y", self.ROWS, "--test-size", 0)["models"][0]["coefficients"])
        self.assertEqual(self.fit("x,y", self.ROWS, "--split", "random")["rows"]["test"], 15)

    def test_a_short_series_gets_forward_folds(self):
        result = self.fit("date,y", [(day(i), y) for i, y in enumerate(walk(44, 3))], "--model", "mean", "--model", "knn")
        self.assertEqual((result["split"]["kind"], result["split"]["folds"]), ("folds", "ordered"))
        first = self.rows("p.csv")[0]
        self.assertAlmostEqual(float(first["mean_pred"]), sum(walk(44, 3)[:int(first["line"]) - 2]) / (int(first["line"]) - 2))

    def test_with_no_test_rows_the_figure_and_the_file_are_both_out_of_fold(self):
        result = self.fit("x,y", self.ROWS, "--test-size", 0, "--cv", 5, "--model", "tree", "--plot", "calibration", "--series", "s.csv")
        drawn = [row["x"] for row in self.rows("s.csv") if row["series"] == "truth"]
        self.assertEqual(drawn, [row["y_pred"] for row in self.rows("p.csv")])
        self.assertEqual(result["models"][0]["r2"], self.model("score", "p.csv")["r2"])
        self.assertEqual(result["warnings"], [])


class SpoilingColumns(Splits):
    def test_a_leak_stops_the_job_and_names_both_ways_on(self):
        rows = noise(300, 4)
        for header, row, says in [
            ("a,b,log_y,y", lambda a, b, c, d: (a, b, c, round(math.exp(c), 6)), ["'log_y'", "--ignore log_y"]),
            ("a,parts,labour,y", lambda a, b, c, d: (a, b, c, round(b + 2 * c, 4)), ["'labour', 'parts'", "--ignore labour,parts"]),
            ("a,parts,labour,y", lambda a, b, c, d: (a if a > -1 else "", b, c, round(b + c, 4)), ["'labour', 'parts'"]),
            ("a,area,per_area,y", lambda a, b, c,
             d: (a, round(900 + 200 * b), round(300 + 60 * c), round((900 + 200 * b) * (300 + 60 * c))), ["'area', 'per_area'"]),
            ("a,b,stars,y", lambda a, b, c, d: (a, b, 20 * round(c), round(c)), ["'stars' is a copy"]),
        ]:
            self.write("a.csv", table(header, [row(*values) for values in rows]))
            for command in ("fit", "biasvar", "report"):
                self.refused(command, "a.csv", says=[*says, "--features"])
            self.assertGreater(self.model("fit", "a.csv", "--features", "*", "--model", "tree")["r2"], 0.8)

    def test_a_calibration_curve_a_formula_and_a_running_total_go_on(self):
        rows = noise(300, 3)
        self.assertEqual(self.fit("x,y", [(a, 3 * a) for a, _, _ in rows])["warnings"], [])
        self.assertEqual(self.fit("a,b,y", [(a, b, round(a - b, 4)) for a, b, _ in rows])["warnings"], [])
        self.assert_split(self.fit("step,a,y", [(i, a, i * i) for i, (a, _, _) in enumerate(rows)]), "ordered", "step")

    def test_sample_weights_and_marks_are_no_features(self):
        result = self.fit("split,x,Sample Weight,weight,y", [(["train", "test"][i % 2], *row) for i, row in enumerate(noise(50, 4))])
        self.assertEqual([feature["name"] for feature in result["features"]], ["x", "weight"])

    def test_codes_and_stray_words_are_missing_with_a_notice(self):
        rows = [(round(abs(x), 3), round(abs(x) + e / 10, 3)) for x, e in noise(300, 2)]
        spoiled = [("unknown" if i == 4 else -999 if i == 9 else x, y) for i, (x, y) in enumerate(rows)]
        result = self.fit("x,y", spoiled)
        self.assertEqual(result["models"], self.fit("x,y", [("" if i in (4, 9) else x, y) for i, (x, y) in enumerate(rows)])["models"])
        self.assertIn("'unknown' on line 6", self.warning(result, "stray_words"))
        self.assertIn("--no-missing-codes", self.warning(result, "missing_code"))
        self.assertEqual({note["level"] for note in result["warnings"]}, {"notice"})

    def test_the_sample_table_gets_no_warning_and_keeps_its_rows(self):
        done = self.fitplot("fit", *HOUSES, "--predictions", "auto.csv")
        self.assertNotIn("warning", done.stderr)
        self.fitplot("fit", *HOUSES, "--split", "random", "--predictions", "random.csv")
        self.assertEqual(self.read("auto.csv"), self.read("random.csv"))


@needs_data
class RealFiles(Case):
    def test_series(self):
        result = self.json("fit", DATA / "more/sunspots.csv", "--target", "Sunspots", "--model", "forest")
        self.assertAlmostEqual(result["models"][0]["r2"], -1.63, delta=0.05)
        for path, target in [("more/airline.csv", "Passengers"), ("more/robberies.csv", "Robberies"), ("more/fed_funds.csv", "FF_O"),
                             ("wild/AirQualityUCI.csv", "CO(GT)"), ("more/tensorboard_loss.csv", "Value")]:
            split = self.json("fit", DATA / path, "--target", target)["split"]
            self.assertEqual(split.get("folds", split["kind"]), "ordered", path)

    def test_no_rule_fires_on_independent_rows(self):
        for path, target in [("california_housing.csv", "MedHouseVal"), ("wild/ames_train.csv", "SalePrice"),
                             ("wild/auto-mpg.data", "column1"),
                             ("wild/Advertising.csv", "Sales"), ("wild/housing.csv", "median_house_value"), ("nist/Longley.csv", "y"),
                             ("nist/Pontius.csv", "y"), ("nist/Filip.csv", "y")]:
            split = self.json("fit", DATA / path, "--target", target)["split"]
            self.assertEqual(split.get("folds", split["kind"]), "random", path)

    def test_leaks(self):
        self.refused("fit", DATA / "more/wage.csv", "--target", "wage", says="'logwage'")
        self.assertLess(self.model("fit", DATA / "more/wage.csv", "--target", "wage", "--ignore", "logwage")["r2"], 0.4)

    def test_a_word_in_california(self):
        lines = (DATA / "california_housing.csv").read_text().splitlines()
        lines[5] = "unknown" + lines[5][lines[5].index(","):]
        self.assertAlmostEqual(self.model("fit", self.write("a.csv", "\n".join(lines)), "--target", "MedHouseVal")["r2"], 0.593, 3)

    def test_mtcars_hardly_depends_on_the_seed(self):
        self.write("a.csv", self.tool("gzip", "-dc", DATA / "more/mtcars.csv.gz").stdout)
        scores = sorted(self.model("fit", "a.csv", "--target", "mpg", "--seed", seed)["r2"] for seed in range(20))
        self.assertAlmostEqual(self.model("fit", "a.csv", "--target", "mpg")["r2"], 0.663479, 6)
        self.assertTrue(0.45 < scores[0] and scores[-1] < 0.75, scores)
