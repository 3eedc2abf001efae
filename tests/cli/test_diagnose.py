"""`fitplot diagnose`. How often it finds and invents spots is tested in tests/unit/test_weak_spots.c."""

import datetime
import math
import random
import statistics
import sys

from support import DATA, Case, needs, needs_data, table

HEADER = "region,promo,price,temperature,y_true,y_pred"


def sales(count=3000, shift=12.0):
    """Too low for promotions in the north, too high from 27 degrees, and scattered where there is no price."""
    draw, rows = random.Random(1), []
    for _ in range(count):
        region, promo = draw.choice(["north", "south", "east", "west"]), draw.choice(["yes", "no", "no", "no"])
        price = "" if draw.random() < 0.04 else round(draw.uniform(1, 20), 2)
        temperature, expected = round(draw.gauss(14, 8), 1), draw.uniform(40, 90)
        miss = draw.gauss(0, 3)
        if shift:
            miss *= 2.5 if price == "" else 1
            miss += shift * (region == "north" and promo == "yes") - 9 * (temperature >= 27)
        rows.append((region, promo, price, temperature, round(expected + miss, 3), round(expected, 3)))
    return rows


def meets(row, condition):
    cell = row[condition["column"]]
    if condition.get("missing"):
        return cell == ""
    if "levels" in condition:
        return cell in condition["levels"]
    if cell == "":
        return False
    low, high = condition["min"], condition["max"]
    value = cell if isinstance(low or high, str) else float(cell)
    return (low is None or value >= low) and (high is None or value <= high)


def rmse(truth, predictions):
    return math.sqrt(statistics.fmean((a - b) ** 2 for a, b in zip(truth, predictions)))


def day(number):
    return (datetime.date(2020, 1, 1) + datetime.timedelta(number)).isoformat()


class Spots(Case):
    def spots(self, header, rows, *options):
        return self.model("diagnose", self.write("a.csv", table(header, rows)), *options)["weak_spots"]

    def check_numbers(self, spots, weight=None):
        rows = self.rows("a.csv")
        for row in rows:
            row["miss"] = float(row["y_pred"]) - float(row["y_true"])
            row["weight"] = float(row[weight]) if weight else 1
        total = sum(row["weight"] * row["miss"] ** 2 for row in rows)
        self.assertTrue(spots)
        for spot in spots:
            own = [row for row in rows if all(meets(row, condition) for condition in spot["conditions"])]
            size, squares = sum(row["weight"] for row in own), sum(row["weight"] * row["miss"] ** 2 for row in own)
            self.assertEqual(spot["rows"], len(own))
            self.assertAlmostEqual(spot["share"], squares / total, 10)
            self.assertAlmostEqual(spot["rmse"], math.sqrt(squares / size), 9)
            self.assertAlmostEqual(spot["bias"], sum(row["weight"] * row["miss"] for row in own) / size, 9)

    def test_each_kind_of_condition_is_found_in_order(self):
        spots = self.spots(HEADER, sales())
        self.assertEqual([(spot["conditions"], spot["kind"]) for spot in spots], [
            ([{"column": "promo", "levels": ["yes"]}, {"column": "region", "levels": ["north"]}], "shift"),
            ([{"column": "temperature", "min": 27, "max": None}], "shift"),
            ([{"column": "price", "missing": True}], "scatter")])
        self.check_numbers(spots)
        self.assertRegex(self.fitplot("diagnose", "a.csv").stdout,
                         r"It is 1[12] too low where promo = yes and region = north: 6% of the rows")

    def test_weights_weigh_the_numbers(self):
        rows = [(*row, 1 + i % 7) for i, row in enumerate(sales())]
        self.check_numbers(self.spots(HEADER + ",w", rows, "--weight", "w"), "w")

    def test_the_order_of_rows_and_the_scale_change_nothing(self):
        rows = sales()
        expected = [spot["label"] for spot in self.spots(HEADER, rows)]
        for changed in (sorted(rows, key=lambda row: row[4]), sorted(rows, key=lambda row: row[3]), sorted(rows, key=lambda row: row[0]),
                        [(*row[:4], row[4] * 1e150, row[5] * 1e150) for row in rows],
                        [(*row[:4], row[4] * 1e-150, row[5] * 1e-150) for row in rows]):
            self.assertEqual([spot["label"] for spot in self.spots(HEADER, changed)], expected)

    def test_a_wild_row_neither_makes_nor_hides_a_spot(self):
        wild = ("south", "no", 5, 10, 1e6, 50)
        self.assertEqual(self.spots(HEADER, [wild, *sales(shift=0)]), [])
        spots = self.spots(HEADER, [wild, *sales()])
        self.assertEqual(spots[0]["label"], "promo = yes and region = north")
        self.check_numbers(spots)
        inside = self.model("diagnose", self.write("a.csv", table(HEADER, [("north", "yes", *wild[2:]), *sales()])))
        self.assertRegex(inside["findings"][0], "It is 1[12] too low where promo = yes and region = north: .*, leaving aside the worst row")

    def test_columns_made_from_the_truth_are_no_conditions(self):
        rows = [(*row, round(row[4] - row[5], 2), abs(row[4] - row[5]) / row[4], math.log(row[4]), int(row[4] // 20),
                 "yes" if abs(row[4] - row[5]) > 6 else "no") for row in sales(shift=0)]
        result = self.json("diagnose", self.write("a.csv", table(HEADER + ",a,b,c,d,e", rows)))
        self.assertEqual(result["searched"], ["region", "promo", "price", "temperature"])
        self.assertEqual(result["models"][0]["weak_spots"], [])

    def test_a_column_that_mixes_the_truth_with_a_feature_is_no_condition(self):
        draw = random.Random(2)
        houses = [(draw.choice("abc"), area, round(3 * area + draw.gauss(0, 12), 1), 3 * area)
                  for area in (draw.randint(40, 200) for _ in range(2000))]
        for mixed in (lambda area, price: round(1000 * price / area), lambda area, price: round(price - 2 * area, 1)):
            rows = [(mixed(house[1], house[2]), *house) for house in houses]
            result = self.json("diagnose", self.write("a.csv", table("mixed,district,area,y_true,y_pred", rows)))
            self.assertEqual(result["searched"], ["district", "area"])
            self.assertEqual(result["models"][0]["weak_spots"], [])

    def test_a_large_store_is_found_among_series_that_drift(self):
        draw, start = random.Random(4), datetime.date(2020, 1, 1)
        rows = [(start + datetime.timedelta(day), store, round(size * (1 + (day - 120) / 1500 + draw.gauss(0, 0.07)), 1), size)
                for day in range(240) for store, size in (("a", 120), ("b", 200), ("c", 300), ("d", 1500))]
        first = self.spots("date,store,y_true,y_pred", rows)[0]
        self.assertEqual(first["conditions"], [{"column": "store", "levels": ["d"]}])

    def test_a_later_spot_is_compared_without_the_rows_of_the_first(self):
        draw = random.Random(5)
        rows = [(size, shift, 50 + draw.gauss(0, 1) * (4 if size == "large" else 1) * (4 if shift == "night" else 1),
                 50 + draw.random() / 9)
                for size in ("large", "small", "small") * 1500 for shift in [draw.choice(["night", "day", "day", "day", "day"])]]
        printed = self.fitplot("diagnose", self.write("a.csv", table("size,shift,y_true,y_pred", rows))).stdout
        self.assertRegex(printed, r"× the RMSE\n(shift = night|size = large) .* (3\.[789]|4\.[0-3])× the RMSE")

    def test_weekdays_are_translated(self):
        draw, days = random.Random(3), [datetime.date(2020, 1, 1) + datetime.timedelta(day) for day in range(1400)]
        rows = [(day, 50 + draw.gauss(0, 2) + 9 * (day.weekday() == 6), 50 + draw.gauss(0, 1)) for day in days]
        self.fitplot("diagnose", self.write("a.csv", table("day,y_true,y_pred", rows)), "--lang", "zh", "-o", "a.svg")
        self.assertIn("周日", self.read("a.svg").decode())
        self.assertNotIn("Sunday", self.read("a.svg").decode())

    def test_a_cause_that_parts_the_rows_cleanly_is_a_condition(self):
        rows = [(*row[:4], row[4] + 30 * (row[1] == "yes"), row[5]) for row in sales(shift=0)]
        self.assertEqual([spot["label"] for spot in self.spots(HEADER, rows)], ["promo = yes"])

    def test_a_fault_of_all_rows_comes_first_and_makes_no_spots(self):
        rows = [(*row[:4], *(value + 100 * (row[1] == "yes") for value in row[4:])) for row in sales(shift=0)]
        for factor, offset, words in [(0.9, 0, r"about (10|9\.9)% too low throughout"),
                                      (1, 5, r"about (5\.[01]|4\.9) too high throughout")]:
            self.assertEqual(self.spots(HEADER, [(*row[:5], row[5] * factor + offset) for row in rows]), [])
            self.assertRegex(self.model("diagnose", "a.csv", "-o", "a.svg")["findings"][0], words)
        spots = self.spots(HEADER, [(*row[:5], row[5] * 0.8) for row in sales()])
        self.assertEqual(spots[0]["label"], "promo = yes and region = north")
        self.check_numbers(spots)

    def findings(self, header, rows):
        return " ".join(self.model("diagnose", self.write("a.csv", table(header, rows)))["findings"])

    def test_a_fault_of_scale_below_zero_is_not_called_too_high(self):
        rows = [(*row[:4], -row[4], -1.1 * row[5]) for row in sales(shift=0)]
        self.assertIn("too far from zero throughout", self.findings(HEADER, rows))

    def test_rows_that_lack_the_fault_of_all_others_are_not_called_weak(self):
        rows = [(*row[:5], row[5] + 12 * (row[2] == "" or row[2] > 3)) for row in sales(shift=0)]
        self.assertIn("That correction does not suit the rows where price", self.findings(HEADER, rows))

    def test_small_misses_of_large_values_are_not_exact(self):
        rows = [(*row[:4], 1.7e9 + 1e5 * i + row[4], 1.7e9 + 1e5 * i + row[5]) for i, row in enumerate(sales())]
        self.assertIn("too low where promo = yes and region = north", self.findings(HEADER, rows))

    def test_a_loss_of_something_else_is_a_cause(self):
        draw = random.Random(2)
        rows = [(loss, i + draw.gauss(0, 1 + 9 * loss), i) for i in range(2000) for loss in [round(draw.random(), 2)]]
        self.assertIn("where packet_loss", self.findings("packet_loss,y_true,y_pred", rows))

    def test_weights_leave_gaussian_errors_on_their_curve(self):
        draw = random.Random(3)
        rows = [(draw.choice([1, 1, 1, 1, 50]), i + draw.gauss(0, 1), i) for i in range(20000)]
        self.fitplot("diagnose", self.write("a.csv", table("w,y_true,y_pred", rows)), "--weight", "w", "-o", "a.svg")
        self.assertRegex(self.read("a.svg").decode(), r"tenth of the weight carries 4[2-6]%")

    def test_a_weekday_a_month_and_an_hour_are_conditions(self):
        moments = [datetime.datetime(2020, 1, 1) + datetime.timedelta(hours=11 * i) for i in range(2400)]
        for label, holds in [("when:weekday = Sunday", lambda at: at.weekday() == 6), ("when:month = March", lambda at: at.month == 3),
                             ("when:hour is 7 to 9", lambda at: 7 <= at.hour <= 9)]:
            draw = random.Random(5)
            rows = [(at.isoformat(), 50 + draw.gauss(0, 1) + 3 * holds(at), 50) for at in moments]
            spots = self.spots("when,y_true,y_pred", rows, "-o", "a.svg")
            self.assertEqual([(spot["label"], spot["rows"]) for spot in spots], [(label, sum(map(holds, moments)))])

    def test_bad_stores_stand_out_from_stores_that_all_differ(self):
        draw = random.Random(2)
        own = [draw.gauss(0, 0.4) for _ in range(60)]
        rows = [(store, 10 + own[store] + draw.gauss(0, 1) + 4 * (store in (7, 23, 41)), 10) for store in range(60) for _ in range(50)]
        spots = self.spots("store,y_true,y_pred", rows)
        self.assertEqual([sorted(spot["conditions"][0]["levels"]) for spot in spots], [["23", "41", "7"]])
        self.check_numbers(spots)

    def test_a_long_file_has_spots_for_each_model(self):
        rows = sales(1500)
        long = [("plain", *row) for row in rows]
        long += [("oracle", *row[:5], row[4] + random.Random(i).gauss(0, 1)) for i, row in enumerate(rows)]
        result = self.json("diagnose", self.write("a.csv", table("model," + HEADER, long)), "-o", "a.png")
        plain, oracle = result["models"]
        self.assertEqual(plain["weak_spots"], self.spots(HEADER, rows))
        self.assertEqual(oracle["weak_spots"], [])
        self.assertNotIn("model", result["searched"])

    def test_it_says_why_it_finds_nothing(self):
        for header, rows, words in [(HEADER, sales(shift=0), "nothing in 4 columns stands out"),
                                    (HEADER, sales(3), "from chance in 3 rows"),
                                    ("y_true,y_pred", [row[4:] for row in sales(99)], "without a column"),
                                    (HEADER, [(*row[:5], row[4]) for row in sales(99)], "predictions are exact")]:
            self.assertIn(words, self.fitplot("diagnose", self.write("a.csv", table(header, rows)), "-o", "a.svg").stdout)

    def test_the_options_of_scores_work(self):
        self.write("a.csv", table(HEADER, sales(500)))
        self.assertEqual(len(self.model("diagnose", "a.csv", "--by", "region", "-o", "a.svg")["groups"]), 4)
        self.fitplot("diagnose", "a.csv", "--require", "rmse<1", status=3)
        self.write("truth.csv", table("key,region,promo,y_true", [(i, *row[:2], row[4]) for i, row in enumerate(sales())]))
        self.write("run.csv", table("key,y_pred", [(i, row[5]) for i, row in enumerate(sales())]))
        joined = self.model("diagnose", "run.csv", "--truth", "truth.csv", "--on", "key")
        self.assertEqual(joined["weak_spots"][0]["label"], "promo = yes and region = north")

    def test_what_does_not_apply_is_refused(self):
        self.write("a.csv", table(HEADER, sales(50)))
        self.refused("diagnose", "a.csv", "--pred", "y_pred", "--model", "linear", status=2, says="--model does not apply with --pred")
        self.refused("diagnose", "a.csv", "--cv", "3", status=2, says="give --model")
        self.refused("diagnose", "a.csv", "--plot", "importance", "-o", "a.png", says="--model")
        self.refused("diagnose", "a.csv", "--plot", "time", "-o", "a.png", says="--split ordered")
        self.refused("diagnose", "a.csv", "--plot", "worst", "--along", "price", status=2, says="no effect")

    @needs("pdftotext")
    def test_the_figure_names_every_spot_with_its_shares(self):
        text = self.figure_text("diagnose", self.write("a.csv", table(HEADER, sales())))
        for words in ("region = north", "temperature ≥ 27", "price is missing", "Worst rows", "Residuals along"):
            self.assertIn(words, text)
        self.assertEqual((text.count("% of error"), text.count("% of rows")), (4, 5))


class Time(Case):
    def test_the_previous_value_and_a_range_of_dates(self):
        draw, truth = random.Random(3), [50.0]
        while len(truth) < 600:
            truth.append(round(truth[-1] + draw.gauss(0, 1), 3))
        rows = [(day(i), y, round(y + draw.gauss(0, 2) + 10 * (i >= 500), 3)) for i, y in enumerate(truth)]
        draw.shuffle(rows)
        result = self.json("diagnose", self.write("a.csv", table("date,y_true,y_pred", rows)), "-o", "a.svg", "--series", "s.csv")
        self.assertEqual(result["previous_value"]["rows"], 599)
        self.assertAlmostEqual(result["previous_value"]["rmse"], rmse(truth[1:], truth), 10)
        model = result["models"][0]
        self.assertEqual([spot["conditions"] for spot in model["weak_spots"]], [[{"column": "date", "min": day(500), "max": None}]])
        self.assertIn("previous value does better", " ".join(model["findings"]))
        self.assertIn("previous_value", {row["series"] for row in self.rows("s.csv") if row["panel"] == "time"})

    def test_each_series_has_its_own_previous_value(self):
        rows = [(day(i), shop, level + i, level) for i in range(40) for shop, level in (("a", 0), ("b", 1000), ("c", 5000))]
        previous = self.json("diagnose", self.write("a.csv", table("date,shop,y_true,y_pred", rows)))["previous_value"]
        self.assertEqual((previous["rows"], previous["rmse"], previous["bias"]), (117, 1, -1))

    def test_a_row_of_the_same_day_is_no_previous_value(self):
        rows = [(day(i // 50), i // 50 * 9 + i % 3, i // 50 * 9) for i in range(500)]
        self.write("a.csv", table("date,y_true,y_pred", rows))
        self.assertNotIn("previous_value", self.json("diagnose", "a.csv", "--split", "ordered:date"))

    def test_rows_are_in_the_files_order_only_if_the_user_says_so(self):
        self.write("a.csv", table("y_true,y_pred", [(2 * i, 2 * i + i % 3) for i in range(40)]))
        self.assertNotIn("previous_value", self.json("diagnose", "a.csv"))
        self.assertEqual(self.json("diagnose", "a.csv", "--split", "ordered", "-o", "a.svg")["previous_value"]["rmse"], 2)


class Fitted(Case):
    def setUp(self):
        super().setUp()
        draw, rows = random.Random(4), []
        for _ in range(2000):
            strong, idle, kind = draw.gauss(0, 1), draw.gauss(0, 1), draw.choice("abc")
            rows.append((strong, idle, kind, 3 * strong + 2 * "abc".index(kind) + draw.gauss(0, 1)))
        self.write("a.csv", table("strong,idle,kind,y", rows))

    def test_rows_are_predicted_as_fit_predicts_them_out_of_fold(self):
        result = self.json("diagnose", "a.csv", "--predictions", "own.csv", "-o", "a.svg")
        self.assertEqual((result["models"][0]["name"], result["models"][0]["rows"], result["split"]["kind"]), ("boosting", 2000, "folds"))
        self.fitplot("fit", "a.csv", "--model", "boosting", "--cv", "5", "--test-size", "0", "--predictions", "fit.csv")
        self.assertEqual(self.rows("own.csv"), self.rows("fit.csv"))

    def test_importance_has_its_closed_form(self):
        """Shuffling a term of variance v adds 2v to the squared error."""
        expected = {"strong": math.sqrt(1 + 2 * 9) - 1, "kind": math.sqrt(1 + 2 * 8 / 3) - 1, "idle": 0}
        for options in ([], ["--test-size", "0.5"]):
            importance = self.model("diagnose", "a.csv", "--model", "linear", *options)["importance"]
            self.assertEqual([entry["name"] for entry in importance], list(expected))
            for entry in importance:
                low, high = entry["interval"]
                self.assertTrue(low <= entry["value"] <= high and high - low < 0.5, entry)
                self.assertAlmostEqual(entry["value"], expected[entry["name"]], delta=max(high - low, 0.01))

    def test_an_outside_model_is_diagnosed_too(self):
        self.write("m.py", "import csv, sys\nfor row in csv.DictReader(open(sys.argv[2])):\n"
                           "    print(3 * float(row['strong']) + 4 * (row['kind'] == 'c'))\n")
        model = self.model("diagnose", "a.csv", "--run", f"{sys.executable} -S m.py", "--cv", "2")
        self.assertEqual([spot["label"] for spot in model["weak_spots"]], ["kind = b"])
        self.assertEqual([(entry["name"], entry["value"] > 0) for entry in model["importance"]],
                         [("strong", True), ("kind", True), ("idle", False)])

    def test_three_groups_make_three_folds(self):
        self.assertEqual(len(self.model("diagnose", "a.csv", "--model", "linear", "--split", "group:kind")["cv"]["r2_folds"]), 3)

    def test_threads_change_nothing(self):
        one, four = (self.json("diagnose", "a.csv", "--model", "tree:max_depth=3", "--jobs", jobs)["models"] for jobs in (1, 4))
        self.assertEqual(one, four)

    @needs_data
    def test_large_houses_are_the_weak_spot_of_ames(self):
        model = self.model("diagnose", DATA / "wild/ames_train.csv", "--target", "SalePrice")
        self.assertIn("GrLivArea ≥", model["weak_spots"][0]["label"])
        self.assertEqual([entry["name"] for entry in model["importance"][:2]], ["OverallQual", "GrLivArea"])
