"""Synthetic inputs for the benchmark.

    make_data.py predictions SEED ROWS FILE...   truth and prediction, at full precision
    make_data.py housing FILE                    a table of the California housing table's shape
    make_data.py table ROWS COLUMNS FILE         normal features, and a target that needs five
"""

import sys

import numpy as np
import polars as pl


def predictions(seed, rows, *paths):
    random, rows = np.random.default_rng(int(seed)), int(rows)
    for path in paths:
        truth = random.lognormal(random.uniform(0, 3), random.uniform(0.2, 0.7), rows)
        prediction = 0.8 * truth + 0.2 * truth.mean() + random.normal(0, 0.4 * truth.std(), rows)
        pl.DataFrame({"y_true": truth, "y_pred": prediction}).write_csv(path)


def housing(path):
    random, rows = np.random.default_rng(0), 20640
    decimals = [4, 0, 15, 15, 0, 15, 2, 2]
    scales = [4, 28, 5, 1, 1400, 3, 35, 120]
    x = random.lognormal(0, 0.4, (rows, 8))
    y = x[:, 0] + np.sin(4 * x[:, 6]) * x[:, 7] / 2 + 1 / x[:, 5] + random.normal(0, 0.4, rows)
    columns = {f"x{j}": np.round(x[:, j] * scales[j], decimals[j]) for j in range(8)}
    pl.DataFrame({**columns, "MedHouseVal": np.round(y, 3)}).write_csv(path)


def table(rows, columns, path):
    random = np.random.default_rng(3)
    x = random.normal(size=(int(columns), int(rows)))
    y = x[0] * x[1] + np.sin(2 * x[2]) + x[3] + np.abs(x[4]) + random.normal(0, 0.5, int(rows))
    pl.DataFrame({**{f"x{j}": column for j, column in enumerate(x)}, "y": y}).write_csv(path, float_precision=6)


if __name__ == "__main__":
    {"predictions": predictions, "housing": housing, "table": table}[sys.argv[1]](*sys.argv[2:])
