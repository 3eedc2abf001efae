"""fitplot chart: what it chooses, its numbers, and what it says of them."""

import csv
import datetime
import math
import random
import shlex
import statistics
from collections import defaultdict

from support import DATA, PROGRAM, ROOT, SMALL, Case, Image, needs, needs_data, table

BIKES = ROOT / "assets/bikes.csv"
RUNS = ROOT / "assets/runs.csv"
BLUE = (0x0F, 0x5F, 0xB0)


def hires_by(key):
    groups = defaultdict(list)
    for row in csv.DictReader(BIKES.read_text().splitlines()):
        groups[key(row)].append(float(row["hires"]))
    return groups


class ChartCase(Case):
    def chart(self, header, rows, *options):
        return self.json("chart", self.write("a.csv", table(header, rows)), *options)

    def values(self, *arguments):
        return self.chart(*arguments)["series"][0]["values"]

    def exported(self, header, rows, *options, name):
        self.chart(header, rows, *options, "--series", "s.csv")
        return [(float(row["x"]), float(row["y"])) for row in self.rows("s.csv") if row["series"] == name]


class Choosing(ChartCase):
    def test_kinds_follow_the_columns(self):
        for options, kind in [([], "line"), (["--x", "station"], "bar"), (["--x", "hires"], "histogram"),
                              (["--x", "temperature", "--y", "hires"], "scatter"), (["--x", "date:month"], "bar"),
                              (["--x", "date:month", "--kind", "box"], "box"),
                              (["--x", "date:month", "--y", "hires"], "line"),
                              (["--x", "date:month", "--y", "hires", "--stack"], "area"),
                              (["--x", "station", "--y", "weekday"], "heatmap"), (["--y", "hires", "--stack"], "area")]:
            self.assertEqual(self.json("chart", BIKES, *options)["kind"], kind, options)

    def test_the_printed_command_draws_the_same_chart(self):
        kinds = "line area scatter bar histogram box heatmap".split()
        for options in [[RUNS], [BIKES, "--x", "station"], [ROOT / "assets/houses.csv"],
                        *([BIKES, "--kind", kind] for kind in kinds)]:
            words = shlex.split(self.fitplot("chart", *options).stdout.splitlines()[-1])
            self.assertIn("--kind", words)
            self.assertEqual(self.json(*words[1:])["series"], self.json("chart", *options)["series"], words)

    def test_measures_share_panels_and_sizes_part_them(self):
        rows = [(i, 2 / i, 40 / i, 1e-4 * i, 0.5 + i / 100, 0.4 + i / 90) for i in range(1, 40)]
        series = self.chart("step,loss,val_loss,lr,precision,recall", rows)["series"]
        facets = {one["name"]: one["facet"] for one in series}
        self.assertEqual(facets["loss"], facets["val_loss"])
        self.assertEqual(facets["precision"], facets["recall"])
        self.assertEqual(len(set(facets.values())), 3)

    def test_tables_that_only_look_like_series(self):
        products = self.chart("item,product,price", [(101, "kettle", 30), (102, "mug", 4), (105, "pot", 12)])
        self.assertEqual((products["kind"], products["x"]), ("bar", "product"))
        self.assertEqual(self.json("chart", ROOT / "assets/houses.csv")["kind"], "scatter")

    def choice(self, *arguments):
        result = self.chart(*arguments)
        return result["kind"], result["x"], list(dict.fromkeys(one["name"] for one in result["series"]))

    def test_durations_are_no_timeline(self):
        draw = random.Random(4)
        sizes = [round(draw.uniform(1, 9), 2) for _ in range(200)]
        for name in ("minutes", "time", "seconds", "days", "elapsed", "steps"):
            for digits in (2,) if name == "steps" else (0, 2):
                rows = [(size, round(5 * size + draw.gauss(9, 3), digits)) for size in sizes]
                self.assertEqual(self.choice(f"size,{name}", rows), ("scatter", "size", [name]))
                self.assertEqual(self.choice(f"{name},size", [row[::-1] for row in rows]), ("scatter", name, ["size"]))
        for minutes in ([24.9, 24.4, 25.5, 22.1], [21, 22, 23, 24]):
            self.assertEqual(self.choice("city,minutes", zip(["Bath", "Hull", "York", "Ely"], minutes)),
                             ("bar", "city", ["minutes"]))
        self.assertEqual(self.choice("minutes", [(size,) for size in sorted(sizes)])[2], ["minutes"])

    def test_clocks_are_known_by_their_values(self):
        draw = random.Random(5)
        uneven = sorted(round(draw.uniform(0, 60), 2) for _ in range(50))
        for times in (uneven, uneven[::-1], uneven * 2, draw.sample(range(50), 50)):
            self.assertEqual(self.choice("v,time", [(draw.random(), time) for time in times]), ("line", "time", ["v"]))
        doses = [(who, time, draw.random()) for who in "abcd" for time in (0, 1, 2, 4, 8, 24)]
        self.assertEqual(self.choice("who,time,v", draw.sample(doses, len(doses))), ("line", "time", ["v"]))
        walks = [(day, draw.randrange(2000, 15000)) for day in days_from("2024-01-01", "2024-01-30")]
        self.assertEqual(self.choice("date,steps", walks), ("line", "date", ["steps"]))

    def test_a_pivot_table_shows_all_its_columns(self):
        rows = [("Bath", 27, 23, 24), ("Hull", 26, 25, 22), ("York", 28, 21, 25)]
        self.assertEqual(self.choice("city,bike,car,scooter", rows), ("bar", "city", ["bike", "car", "scooter"]))
        self.assertEqual(self.chart("city,bike,car,scooter", rows)["columns_not_shown"], [])
        self.assertEqual(self.chart("city,bike,car,scooter", rows, "--y", "car")["columns_not_shown"], [])
        self.assertEqual(self.chart("city,bike,price,scooter", rows)["columns_not_shown"], ["bike", "scooter"])
        self.assertIn("Columns not shown: bike, scooter", self.fitplot("chart", "a.csv").stdout)

    def test_the_main_measure_leads_and_a_flag_is_no_line(self):
        rows = [(day, int(i % 3 == 0), int(i > 50), i % 7, 900 + 9 * i) for i, day in enumerate(days_from("2024-01-01", "2024-04-30"))]
        self.assertEqual(self.choice("date,promo,open,temp,sales", rows)[2], ["sales", "open", "temp"])
        self.assertEqual(self.json("chart", "a.csv")["columns_not_shown"], ["promo"])

    def test_a_column_for_each_month(self):
        rows = [("east", 1, 5, 2, 8), ("west", 4, 3, 9, 16)]
        series = self.chart("region,Jan,Feb,Mar,Total", rows, "--mark", "max")["series"]
        self.assertEqual([(one["group"], one["points"], one["mark"]) for one in series],
                         [("east", 3, {"x": "Feb", "y": 5}), ("west", 3, {"x": "Mar", "y": 9})])

    def test_periods_as_columns_keep_the_order_of_the_file(self):
        rows = [("a", 1, 2, 3), ("b", 3, 4, 9)]
        for names in ("shop", "value", "period"):
            series = self.chart(f"{names},Nov,Dec,Jan", rows, "--mark", "last")["series"]
            self.assertEqual(series[1]["mark"], {"x": "Jan", "y": 9})
        measures = self.chart("shop,2021 sales,2021 staff,2022 sales", rows, "--header")
        self.assertEqual(measures["x"], "shop")

    def test_units_that_differ(self):
        self.write("a.csv", table("step,cost,mass", [(1, "$5", "5 kg"), (2, "$6", "6 kg")]))
        self.write("b.csv", table("step,cost", [(1, "¥500"), (2, "¥600")]))
        self.assertIn("¥", self.warning(self.json("chart", "a.csv", "b.csv", "--together", "--y", "cost"), "unlike_columns"))
        self.refused("chart", "a.csv", "--stack", says="cannot be stacked")

    def test_files_together(self):
        self.write("b.csv", table("step,loss", [(1, 3), (2, 2)]))
        self.write("a.csv", table("loss,step", [(5, 1), (4, 2), (1, 3)]))
        series = self.json("chart", "b.csv", "a.csv", "--together", "--mark", "last")["series"]
        self.assertEqual([(one["group"], one["mark"]) for one in series],
                         [("b", {"x": 2, "y": 2}), ("a", {"x": 3, "y": 1})])

    def test_a_column_that_cannot_play_its_part(self):
        self.refused("chart", BIKES, "--kind", "line", "--x", "date", "--y", "station",
                     says=["'station'", "'temperature', 'hires', 'revenue'"])
        self.refused("chart", BIKES, "--x", "hires:month", "--y", "revenue", says=["'hires'", "'date'"])

    def test_options_that_cannot_apply(self):
        self.refused("chart", BIKES, "--kind", "bar", "--log", status=2, says="--log does not apply")
        self.refused("chart", BIKES, "--x", "station", "--ylim", "5..", "-o", "a.png", status=2, says="start at zero")
        self.refused("chart", BIKES, "--rule", "z=1", status=2, says="--rule")
        self.refused("chart", BIKES, "--facet", "date:week", says="limit here is 36")


class Numbers(ChartCase):
    def test_statistics(self):
        months = hires_by(lambda row: row["date"][:7])
        for stat, work in [("mean", statistics.fmean), ("sum", sum), ("count", len), ("median", statistics.median),
                           ("min", min), ("max", max)]:
            result = self.json("chart", BIKES, "--kind", "bar", "--x", "date:month", "--y", "hires", "--stat", stat)
            bars = result["series"][0]["values"]
            self.assertEqual([bar["x"] for bar in bars], list(months))
            for bar in bars:
                self.assertAlmostEqual(bar["y"], work(months[bar["x"]]), 9)

    def test_boxes(self):
        stations = hires_by(lambda row: row["station"])
        boxes = self.json("chart", BIKES, "--kind", "box", "--x", "station", "--y", "hires")["series"][0]["values"]
        self.assertEqual([box["x"] for box in boxes], ["Centre", "Harbour", "Campus"])
        for box in boxes:
            q1, median, q3 = statistics.quantiles(stations[box["x"]], method="inclusive")
            inside = [value for value in stations[box["x"]] if q1 - 1.5 * (q3 - q1) <= value <= q3 + 1.5 * (q3 - q1)]
            self.assertEqual([box[key] for key in ("low", "q1", "median", "q3", "high")],
                             [min(inside), q1, median, q3, max(inside)])

    def test_histograms_count_every_value_between_round_edges(self):
        draw = random.Random(1)
        for values in ([round(draw.random(), 2) for _ in range(900)] + [1.0], [draw.randrange(7) for _ in range(200)],
                       [draw.randrange(-300, 301) for _ in range(900)], [draw.gauss(0, 1) for _ in range(900)] + [-1e6, 1e9],
                       [2.5] * 4):
            bins = self.values("v", [(value,) for value in values], "--kind", "histogram")
            self.assertEqual(sum(one["count"] for one in bins), len(values))
            for one in bins:
                inside = [v for v in values if one["from"] <= v < one["to"] or (one is bins[-1] and v == one["to"])]
                self.assertEqual(one["count"], len(inside), one)
                self.assertEqual(one["from"], round(one["from"], 2))
            if isinstance(values[0], int):
                self.assertTrue(all(isinstance(one["from"], int) for one in bins))
                self.assertGreater(bins[-1]["to"], max(values))

    def test_orders(self):
        for names in (["Mon", "Wed", "Sun"], ["January", "April", "December"], ["a2", "a10", "a11"],
                      ["Under 18", "18-64", "65+"], ["low", "medium", "high"], ["Q3 2023", "Q4 2023", "Q1 2024"],
                      ["lr0.01", "lr0.125", "lr0.5"], ["v1.2", "v1.9", "v1.10"]):
            bars = self.values("k,v", zip(reversed(names), [1, 3, 2]))
            self.assertEqual([bar["x"] for bar in bars], names)
        rows = [("pear", 1), ("apple", 2), ("quince", 3)]
        for options, first in [([], "quince"), (["--sort", "name"], "apple"), (["--sort", "file"], "pear")]:
            self.assertEqual(self.values("k,v", rows, *options)[0]["x"], first)

    def test_many_levels_are_pooled(self):
        bars = self.values("k,v", [(f"{chr(97 + i % 26)}{i}", i) for i in range(200)] * 2, "--x", "k", "--y", "v", "--stat", "sum")
        self.assertEqual((len(bars), bars[0]["y"], bars[-1]["x"]), (50, 398, "151 others"))
        self.assertEqual(sum(bar["y"] for bar in bars), 2 * sum(range(200)))

    def test_lines_are_in_order_of_x(self):
        points = self.exported("step,v", [(3, 1), (1, 4), (2, ""), (1, 6)], name="v")
        self.assertEqual(points, [(1, 5), (3, 1)])

    def test_a_month_without_rows_counts_zero(self):
        rows = [("2024-01-05",), ("2024-01-09",), ("2024-03-02",)]
        points = self.exported("day", rows, "--kind", "line", "--x", "day:month", name="count")
        self.assertEqual([count for _, count in points], [2, 0, 1])

    def test_a_month_without_rows_sums_to_zero(self):
        rows = [("2024-01-05", 4), ("2024-03-02", 7)]
        options = ["--kind", "line", "--x", "day:month", "--y", "v", "--stat", "sum"]
        self.assertEqual([total for _, total in self.exported("day,v", rows, *options, name="v")], [4, 0, 7])
        self.write("far.csv", table("day", [("2024-01-01",), ("9999-12-31",)]))
        self.refused("chart", "far.csv", "--kind", "line", "--x", "day:day", says="limit")

    def test_a_large_loss_is_not_pooled(self):
        bars = self.values("k,v", [(f"{chr(97 + i % 26)}{i}", i or -1e6) for i in range(80)], "--x", "k", "--y", "v")
        self.assertEqual(bars[-2], {"x": "a0", "y": -1e6})

    def test_moving_means(self):
        values = [math.sin(i) for i in range(30)]
        for window in (2, 5, 8, 100):
            points = self.exported("step,v", enumerate(values), "--smooth", window, name="v:smooth")
            self.assertEqual(len(points), len(values))
            for i, (_, mean) in enumerate(points):
                self.assertAlmostEqual(mean, statistics.fmean(values[max(i - window // 2, 0):i + (window + 1) // 2]))

    def test_a_trend_is_least_squares(self):
        x = [(7 * i) % 23 for i in range(40)]
        y = [3 * value + math.sin(i) for i, value in enumerate(x)]
        trend = self.chart("a,b", zip(x, y), "--x", "a", "--y", "b", "--trend", "linear")["series"][0]["trend"]
        slope, intercept = statistics.linear_regression(x, y)
        self.assertAlmostEqual(trend["coefficients"][0]["value"], slope)
        self.assertAlmostEqual(trend["intercept"], intercept)
        self.assertAlmostEqual(trend["r2"], statistics.correlation(x, y) ** 2)

    def test_the_samples_are_what_their_generator_prints(self):
        for path in (BIKES, RUNS):
            self.assertEqual(self.tool(PROGRAM.with_name("make-series"), path.stem).stdout, path.read_text())


def days_from(first, last, keep=lambda day: True):
    first, last = datetime.date.fromisoformat(first), datetime.date.fromisoformat(last)
    return list(filter(keep, (first + datetime.timedelta(days) for days in range((last - first).days + 1))))


def is_weekday(day):
    return day.weekday() < 5


class IncompletePeriods(ChartCase):
    def totals(self, dates, period, *options):
        return self.chart("date,v", [(date, 10) for date in dates], "--x", f"date:{period}", "--y", "v", "--stat", "sum",
                          *options)

    def incomplete(self, dates, period):
        return [one["period"] for one in self.totals(dates, period)["incomplete_periods"]]

    def test_lines_leave_them_out(self):
        result = self.totals(days_from("2023-01-20", "2023-06-10"), "month", "--mark", "min", "--trend", "linear")
        self.assertEqual(result["incomplete_periods"],
                         [{"period": "2023-01", "from": "2023-01-20", "rows": 12, "left_out": True},
                          {"period": "2023-06", "to": "2023-06-10", "rows": 10, "left_out": True}])
        series = result["series"][0]
        self.assertEqual((series["mark"], series["trend"]["rows"]), ({"x": "2023-02", "y": 280}, 4))
        self.assertEqual((result["rows"]["used"], series["rows"]), (120, 120))

    def test_bars_keep_them_but_do_not_mark_them(self):
        result = self.totals(days_from("2023-01-01", "2023-04-10"), "month", "--kind", "bar", "--mark", "min")
        self.assertEqual([bar["y"] for bar in result["series"][0]["values"]], [310, 280, 310, 100])
        self.assertEqual(result["series"][0]["mark"]["x"], "2023-02")
        self.assertFalse(result["incomplete_periods"][0]["left_out"])

    def test_means_keep_them(self):
        result = self.chart("date,v", [(day, 1) for day in days_from("2023-01-01", "2023-04-10")], "--x", "date:month", "--y", "v")
        self.assertEqual((result["incomplete_periods"], result["series"][0]["points"]), ([], 4))

    def test_the_cadence_of_the_rows_decides(self):
        def monthly(last):
            return days_from("2022-01-01", last, lambda day: day.day == 1)

        def office_hours(last):
            return [f"{day} {hour:02}:00" for day in days_from("2024-01-01", last, is_weekday) for hour in range(9, 18)]

        for dates, period, expected in [
                (monthly("2023-12-01"), "month", []), (monthly("2023-12-01"), "quarter", []),
                (monthly("2023-12-01"), "year", []), (monthly("2023-11-01"), "year", ["2023"]),
                (monthly("2023-02-01"), "quarter", ["2023-Q1"]),
                ([day - datetime.timedelta(1) for day in monthly("2024-01-01")[1:]], "quarter", []),
                (days_from("2023-04-01", "2023-12-31", is_weekday), "month", []),
                (days_from("2024-01-01", "2024-03-31", is_weekday), "week", []),
                (days_from("2024-01-03", "2024-03-28", is_weekday), "week", ["2024-01-01", "2024-03-25"]),
                (days_from("2023-01-01", "2023-12-31", lambda day: day.weekday() == 0), "month", []),
                (days_from("2022-01-01", "2023-12-28"), "year", []),
                (office_hours("2024-01-19"), "day", []), (office_hours("2024-03-31"), "month", []),
                (office_hours("2024-01-19")[:-5], "day", ["2024-01-19"])]:
            self.assertEqual(self.incomplete(dates, period), expected, (dates[0], dates[-1], period))

    def test_events_at_random(self):
        draw = random.Random(3)
        year = days_from("2023-01-01", "2023-12-31")
        for count in (6, 15, 40, 100, 400) * 4:
            self.assertEqual(self.incomplete(draw.choices(year, k=count), "month"), [], count)
        self.assertEqual(self.incomplete(draw.choices(year[:-20], k=400), "month"), ["2023-12"])

    def test_dates_that_wait_for_their_values(self):
        for last, points in [("2023-04-10", 3), ("2023-04-30", 4)]:
            rows = [(day, 1 if str(day) <= last else "") for day in days_from("2023-01-01", "2023-12-31")]
            result = self.chart("date,v", rows, "--x", "date:month", "--y", "v", "--stat", "sum")
            self.assertEqual(result["series"][0]["points"], points)

    def test_each_file_has_its_own_ends(self):
        self.write("a.csv", table("date", [(day,) for day in days_from("2023-01-01", "2023-03-10")]))
        self.write("b.csv", table("date", [(day,) for day in days_from("2023-03-11", "2023-06-30")]))
        command = ["chart", "a.csv", "b.csv", "--together", "--x", "date:month"]
        for kind, points in [("line", [2, 3]), ("bar", [3, 4])]:
            series = self.json(*command, "--kind", kind, "--mark", "min")["series"]
            self.assertEqual([one["points"] for one in series], points)
            self.assertEqual([one["mark"]["y"] for one in series], [28, 30])
        self.assertEqual(self.json(*command, "--stack")["incomplete_periods"], [])

    def test_no_period_is_whole(self):
        result = self.totals(days_from("2023-01-20", "2023-02-10"), "month")
        self.assertEqual([one["left_out"] for one in result["incomplete_periods"]], [False, False])
        self.refused("chart", "a.csv", "--x", "date:month", "--mark", "min", says="no whole month")

    @needs("pdftotext")
    def test_what_the_figure_says(self):
        rows = [(day, "a", 100 * (day.year * 4 + (day.month - 1) // 3 - 8087) * (day.day == 1 and day.month % 3 == 1))
                for day in days_from("2022-01-01", "2024-03-10")]
        self.write("a.csv", table("date,shop,v", rows))
        for options, phrases in [(["--x", "date:quarter", "--trend", "linear"], ["+100 a quarter", "Q1 2023", "2024-03-10"]),
                                 (["--x", "date:year", "--kind", "bar"], ["Pale bars"]),
                                 (["--x", "shop", "--by", "date:year"], ["2024 (incomplete)"])]:
            text = " ".join(self.figure_text("chart", "a.csv", "--y", "v", "--stat", "sum", *options).split())
            for phrase in phrases:
                self.assertIn(phrase, text)


@needs("pdftotext")
class Words(ChartCase):
    def words(self, header, rows, *options):
        return self.figure_text("chart", self.write("a.csv", table(header, rows)), *options)

    def test_only_a_real_gap_breaks_a_line(self):
        start = datetime.date(2024, 1, 1)
        weekdays = [start + datetime.timedelta(days) for days in range(120) if days % 7 < 5]
        for rows, breaks in [([(i, "" if 20 < i < 60 else i) for i in range(99)], False),
                             ([(i, i) for i in range(99) if not 20 < i < 60], True),
                             ([(10 ** i, i) for i in range(8)], False),
                             ([(day, day.day) for day in weekdays], False)]:
            self.assertEqual("Lines break" in self.words("step,v", rows), breaks, rows[:3])

    def test_what_was_done_is_said(self):
        rows = [("a", "$1200000", 1), ("a", "$1400000", 1), ("b", "", 1), ("b", "$5", 1), ("c", "$9", 2)]
        text = self.words("k,cost,n", rows, "--x", "k", "--y", "cost", "--where", "n=1")
        for phrase in ("mean cost", "where n = 1", "Left out: 1 row with no cost", "$1.3M", "$200k"):
            self.assertIn(phrase, text)

    def test_a_mean_of_different_names_has_none(self):
        rows = [(1, "ash", 1), (1, "birch", 3), (2, "cedar", 5), (3, "cedar", 4)]
        text = self.words("step,g,v", rows, "--kind", "line", "--x", "step", "--y", "v", "--label", "g")
        self.assertEqual([name in text for name in ("ash", "birch", "cedar")], [False, False, True])

    def test_the_best_of_many_runs_are_named(self):
        rows = [row for row in csv.DictReader(RUNS.read_text().splitlines()) if row["epoch"] == "60"]
        best = {row["run"] for row in sorted(rows, key=lambda row: float(row["val_loss"]))[:3]}
        named = {word for word in self.figure_text("chart", RUNS).split() if word[3:].isdigit() and word.startswith("run")}
        self.assertEqual(named, best)


class Size(ChartCase):
    def top_of_blue(self):
        image = Image(self.read("a.png"))
        return next(y for y in range(400) if any(self.is_bluish(image.pixel(x, y)) for x in range(500)))

    @staticmethod
    def is_bluish(pixel):
        return pixel[2] - pixel[0] > 0.2 * (BLUE[2] - BLUE[0])

    def test_one_point_among_many_still_shows(self):
        draw = random.Random(2).random
        self.write("a.csv", table("step,v", ((i, 50 if i == 77777 else round(draw(), 3)) for i in range(200000))))
        for kind in ("line", "scatter"):
            self.fitplot("chart", "a.csv", "--kind", kind, *SMALL, "-o", "a.png", "-o", "a.svg")
            self.assertLess(self.top_of_blue(), 120)
            self.assertLess(len(self.read("a.svg")), 500000)


@needs_data
class PublicData(Case):
    def test_defaults(self):
        for path, kind, x, panels in [
                ("more/lightning_metrics", "line", "step", 2), ("more/yolo_results", "line", "epoch", 5),
                ("more/tensorboard_loss", "line", "Step", 1), ("more/fed_funds", "line", "date", 1),
                ("more/oscilloscope", "line", "x-axis", 1), ("more/airline", "line", "Month", 1),
                ("more/wage", "box", "education", 1), ("wild/ames_train", "scatter", "GrLivArea", 1),
                ("wild/gistemp", "line", "Year", 1)]:
            result = self.json("chart", DATA / f"{path}.csv")
            self.assertEqual((result["kind"], result["x"], len({one["facet"] for one in result["series"]})), (kind, x, panels))
