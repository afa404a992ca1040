"""Timing whole processes and calls."""

import os
import platform
import re
import subprocess
import sys
import time
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any

import pandas as pd
import psutil

SOCIALSENT = str(Path(sys.executable).with_name("socialsent"))
# A child starts with its parent's peak memory, so a small process stands between.
_LAUNCHER = """
import resource, subprocess, sys, time
start = time.perf_counter()
subprocess.run(sys.argv[1:], check=True, stdout=subprocess.DEVNULL)
peak = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss
print(time.perf_counter() - start, peak * (1 if sys.platform == "darwin" else 1024) / 1e9)
"""


def hardware() -> str:
    about = Path("/proc/cpuinfo")
    found = re.search(r"model name\s*: (.*)", about.read_text()) if about.exists() else None
    memory = psutil.virtual_memory().total / 2**30
    return f"{found[1] if found else platform.machine()}, {os.cpu_count()} cores, {memory:.0f} GiB"


def process(*command: object, **environment: str) -> pd.Series:
    """Wall seconds and peak memory in GB."""
    launch = [sys.executable, "-c", _LAUNCHER, *map(str, command)]
    done = subprocess.run(
        launch, capture_output=True, text=True, env=os.environ | environment, check=False
    )
    if done.returncode:
        raise RuntimeError(done.stderr)
    return pd.Series(map(float, done.stdout.split()), ["seconds", "peak_gb"])


def side_by_side(commands: Mapping[str, Sequence[object]], repeats: int = 1) -> pd.DataFrame:
    """Medians, with the commands taking turns so that all meet the same conditions."""
    runs = [{name: process(*command) for name, command in commands.items()} for _ in range(repeats)]
    return pd.concat(pd.DataFrame(run).T for run in runs).groupby(level=0, sort=False).median()


def seconds(call: Callable[..., Any], *arguments: Any, **options: Any) -> float:
    start = time.perf_counter()
    call(*arguments, **options)
    return time.perf_counter() - start
