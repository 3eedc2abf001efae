"""Times fitplot beside the fastest peer on each workload, and checks that their answers agree.

    bench.py FITPLOT FOLDER [--runs N] [WORKLOAD ...]

FOLDER holds the peers' environments and the generated inputs. The two sides run in turn, after one
run each to warm the caches. The status is 1 if any answers disagree.
"""

import argparse
import json
import os
import shutil
import statistics
import subprocess
import sys
import time
from dataclasses import dataclass
from pathlib import Path
from typing import Callable

HERE = Path(__file__).resolve().parent
CALIFORNIA = HERE.parents[2] / "shared/data/california_housing.csv"
FIGURE = ["--size", "1000x800", "--dpi", "96"]
# Where these are set, they hold OpenBLAS to old kernels, which would slow the peers.
ENVIRONMENT = {key: value for key, value in os.environ.items() if not key.startswith("OPENBLAS_")}


@dataclass
class Workload:
    name: str
    ours: list
    peer: list
    peer_name: str
    cold: bool  # Whether the peer's time includes its start-up.
    goal: float
    agree: Callable


@dataclass
class Run:
    seconds: float
    megabytes: float
    answers: list


def run(command, folder):
    with open(folder / "stdout", "w+") as output:
        start = time.perf_counter()
        process = subprocess.Popen([str(word) for word in command], stdout=output,
                                   stderr=subprocess.DEVNULL, env=ENVIRONMENT)
        _, status, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - start
        if status:
            sys.exit(f"failed: {' '.join(map(str, command[:8]))}")
        output.seek(0)
        return Run(seconds, usage.ru_maxrss / 1024, [json.loads(line) for line in output])


def close(a, b, tolerance):
    return abs(a - b) <= tolerance * abs(b)


def same_simulation(ours, peer):
    tree, bagging = ours[0]["models"]
    return (close(tree["variance"], peer[0]["tree"]["variance"], 1e-4)
            and close(tree["bias2"], peer[0]["tree"]["bias2"], 1e-4)
            and close(bagging["sampled"]["error"], peer[0]["bagging"]["error"], 0.15))


def same_fit(ours, peer):
    model = ours[0]["models"][0]
    return close(model["r2"], peer[0]["r2"], 1e-9) and close(model["cv"]["r2_mean"], peer[0]["cv"], 1e-9)


def same_r2(ours, peer):
    return close(ours[0]["models"][0]["r2"], peer[0]["r2"], 1e-10)


def same_refits(ours, peer):
    """The bootstraps differ, so the terms agree only to within their sampling error."""
    model, theirs = ours[0]["models"][0], peer[0]
    return all(abs(model[term] - theirs[term]) <= 0.05 * theirs["error"]
               for term in ("error", "variance", "bias2_plus_noise"))


def same_linear_refits(ours, peer):
    """On California one far-out test row makes the variance of a line, which no two sets of 50
    bootstraps estimate alike. The `fit` workload checks the same solver to nine digits."""
    return close(ours[0]["models"][0]["bias2_plus_noise"], peer[0]["bias2_plus_noise"], 0.1)


def make_data(folder, *arguments):
    subprocess.run([folder / "python/bin/python", HERE / "make_data.py", *map(str, arguments)], check=True)


def make_inputs(folder):
    small = [folder / f"small/run{i:03}.csv" for i in range(200)]
    for name in ("small", "ours", "peer"):
        (folder / name).mkdir(exist_ok=True)
    if not small[-1].exists():
        make_data(folder, "predictions", "1", "2000", *small)
    if not (folder / "large.csv").exists():
        make_data(folder, "predictions", "2", "10000000", folder / "large.csv")
    if CALIFORNIA.exists():
        return small, CALIFORNIA
    print("The California table is absent, so a synthetic one of its shape stands in.")
    make_data(folder, "housing", folder / "housing.csv")
    return small, folder / "housing.csv"


def workloads(folder):
    small, housing = make_inputs(folder)
    python, onedal = ([folder / name / "bin/python", HERE / "peers.py"] for name in ("python", "onedal"))
    table, ours, theirs = [housing, "--target", "MedHouseVal"], folder / "ours/f.png", folder / "peer/f.png"

    def same_files(answers, _):
        return len(answers) == len(small) and all(
            (folder / side / f"{path.stem}.png").stat().st_size for side in ("ours", "peer") for path in small)

    def refits(model, rounds, peer, peer_model, peer_name, goal, agree=same_refits):
        return Workload(model, ["biasvar", *table, "--resample", "bootstrap", "--model", model, "--rounds", rounds],
                        [*peer, "resample", housing, "MedHouseVal", peer_model, rounds], peer_name, False, goal, agree)

    return [
        Workload("simulation", ["biasvar", *FIGURE, "-o", ours], [*python, "simulation", theirs],
                 "scikit-learn + Matplotlib", True, 40, same_simulation),
        Workload("fit", ["fit", *table, "--seed", 420, "--cv", 10, "--cv-no-shuffle", "--plot", "sorted", *FIGURE, "-o", ours],
                 [*python, "fit", housing, "MedHouseVal", theirs], "scikit-learn + Matplotlib", True, 30, same_fit),
        Workload("batch", ["score", *small, "--plot", "sorted", *FIGURE, "-o", folder / "ours/{name}.png"],
                 [HERE / "gnuplot-batch", folder / "small", folder / "peer"], "2 gnuplot processes", True, 5, same_files),
        Workload("large", ["score", folder / "large.csv", "--plot", "sorted", *FIGURE, "-o", ours],
                 [*python, "large", folder / "large.csv", theirs], "Polars + NumPy + Matplotlib", False, 4, same_r2),
        Workload("read", ["score", folder / "large.csv"], [*python, "read", folder / "large.csv"], "Polars", False, 1,
                 lambda ours, peer: ours[0]["rows"]["read"] == peer[0]["rows"]),
        refits("tree", 50, python, "tree", "scikit-learn", 10),
        refits("bagging", 10, python, "bagging", "scikit-learn", 10),
        refits("forest", 2, onedal, "onedal-forest", "oneDAL", 3),
        refits("knn", 50, onedal, "onedal-knn", "oneDAL", 10),
        refits("boosting", 20, python, "lightgbm", "LightGBM", 2),
        refits("linear", 50, python, "linear", "scikit-learn", 3, same_linear_refits),
    ]


def measure(workload, fitplot, folder, runs):
    pairs = [(run([fitplot, *workload.ours, "--json"], folder), run(workload.peer, folder)) for _ in range(runs + 1)]
    ours, peers = zip(*pairs[1:])
    our_time = statistics.median(one.seconds for one in ours)
    peer_time = statistics.median(one.seconds if workload.cold else one.answers[0]["work_s"] for one in peers)
    agree, ratio = workload.agree(ours[-1].answers, peers[-1].answers), peer_time / our_time
    print(f"| {workload.name} | {our_time * 1000:.0f} ms | {max(one.megabytes for one in ours):.0f} MB "
          f"| {workload.peer_name}, {'cold' if workload.cold else 'warm'} | {peer_time * 1000:.0f} ms "
          f"| {max(one.megabytes for one in peers):.0f} MB | {ratio:.1f}× "
          f"| {workload.goal}×{'' if ratio >= workload.goal else ', MISSED'} | {'agree' if agree else 'DIFFER'} |",
          flush=True)
    return agree


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("fitplot", type=Path)
    parser.add_argument("folder", type=Path)
    parser.add_argument("names", nargs="*")
    parser.add_argument("--runs", type=int, default=5)
    arguments = parser.parse_intermixed_args()
    for side in ("ours", "peer"):
        shutil.rmtree(arguments.folder / side, ignore_errors=True)
    chosen = [one for one in workloads(arguments.folder) if one.name in arguments.names or not arguments.names]
    print("| Workload | fitplot | Memory | Peer | Its time | Its memory | Ratio | Goal | Answers |")
    print("|---|--:|--:|---|--:|--:|--:|--:|---|")
    sys.exit(not all([measure(one, arguments.fitplot, arguments.folder, arguments.runs) for one in chosen]))


if __name__ == "__main__":
    main()
