"""Times fitplot beside the fastest peer on each workload, and checks that their answers agree.

    bench.py FITPLOT FOLDER [--runs N] [--no-warm-up] [WORKLOAD ...]

FOLDER holds the peers' environments and the generated inputs, which later runs reuse.
The two sides run in turn, after one run each to warm the caches.
The status is 1 if any answers disagree.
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

from workloads import make_inputs, workloads

# Where these are set, they hold OpenBLAS to old kernels, which would slow the peers.
ENVIRONMENT = {key: value for key, value in os.environ.items() if not key.startswith("OPENBLAS_")}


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


def goals_text(workload, ratio, memory_share):
    text = f"{workload.goal:.2g}×"
    if ratio < workload.goal:
        text += ", MISSED"
    if workload.has_python_peer and memory_share > 0.5:
        text += ", OVER HALF THE MEMORY"
    return text


def measure(workload, arguments):
    folder = arguments.folder
    make_inputs(folder, workload.ours)
    for side in ("ours", "peer"):
        shutil.rmtree(folder / side, ignore_errors=True)
        (folder / side).mkdir()
    pairs = [(run([arguments.fitplot, *workload.ours, "--json"], folder), run(workload.peer, folder))
             for _ in range(arguments.runs + arguments.warm_up)]
    ours, peers = zip(*pairs[-arguments.runs:])
    our_time = statistics.median(one.seconds for one in ours)
    peer_time = statistics.median(one.seconds if workload.cold else one.answers[0]["work_s"] for one in peers)
    our_memory, peer_memory = (max(one.megabytes for one in side) for side in (ours, peers))
    agree, ratio = workload.agree(ours[-1].answers, peers[-1].answers), peer_time / our_time
    print(f"| {workload.name} | {our_time * 1000:.0f} ms | {our_memory:.0f} MB "
          f"| {workload.peer_name}, {'cold' if workload.cold else 'warm'} | {peer_time * 1000:.0f} ms "
          f"| {peer_memory:.0f} MB | {ratio:.{1 if ratio >= 10 else 2}f}× "
          f"| {goals_text(workload, ratio, our_memory / peer_memory)} | {'agree' if agree else 'DIFFER'} |",
          flush=True)
    return agree


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("fitplot", type=Path)
    parser.add_argument("folder", type=Path)
    parser.add_argument("names", nargs="*")
    parser.add_argument("--runs", type=int, default=5)
    parser.add_argument("--no-warm-up", dest="warm_up", action="store_false")
    arguments = parser.parse_intermixed_args()
    known = {one.name: one for one in workloads(arguments.folder, arguments.fitplot)}
    if not set(arguments.names) <= set(known):
        parser.error(f"the workloads are {', '.join(known)}")
    print("| Workload | fitplot | Memory | Peer | Its time | Its memory | Ratio | Goal | Answers |")
    print("|---|--:|--:|---|--:|--:|--:|--:|---|")
    sys.exit(not all([measure(known[name], arguments) for name in arguments.names or known]))


if __name__ == "__main__":
    main()
