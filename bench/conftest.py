"""Runs rbfnet and its peers on the same work, and prints each job's ratio to the fastest peer."""

import math
import os
import time
from collections import defaultdict

# These pin OpenBLAS to an older kernel, which would slow the peers down.
os.environ.pop("OPENBLAS_CORETYPE", None)
os.environ.pop("OPENBLAS_L2_SIZE", None)

import pytest

SECONDS = defaultdict(dict)
FIGURES = []


@pytest.fixture
def race(benchmark):
    """`race(job, who, work)` times `work()` and returns its result. `who` is "rbfnet" or a peer's name."""

    def run(job, who, work, rounds=3):
        benchmark.group = job
        # The pause lets the last runner's threads stop spinning.
        result = benchmark.pedantic(work, setup=lambda: time.sleep(0.15), rounds=rounds)
        SECONDS[job][who] = benchmark.stats["min"]
        return result

    return run


@pytest.fixture
def figure():
    """`figure(text)` adds a line that is not a time, such as an error or a peak memory, to the summary."""
    return FIGURES.append


def ratio_of(seconds):
    peers = [spent for who, spent in seconds.items() if who != "rbfnet"]
    return min(peers) / seconds["rbfnet"] if peers and "rbfnet" in seconds else math.inf


def pytest_terminal_summary(terminalreporter):
    terminalreporter.section("fastest peer's time / rbfnet's, worst first")
    for job, seconds in sorted(SECONDS.items(), key=lambda item: ratio_of(item[1])):
        ratio = f"{ratio_of(seconds):7.2f}x" if ratio_of(seconds) < math.inf else " " * 8
        times = ", ".join(f"{who} {1e3 * spent:.4g} ms" for who, spent in seconds.items())
        terminalreporter.write_line(f"{ratio}  {job}  [{times}]")
    for line in FIGURES:
        terminalreporter.write_line(line)
