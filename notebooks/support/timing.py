"""Timing whole processes and calls."""

import os
import platform
import re
import shutil
import subprocess
import sysconfig
import tempfile
import time
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from itertools import count
from pathlib import Path
from typing import Any

import pandas as pd
import psutil

SOCIALSENT = shutil.which("socialsent", path=sysconfig.get_path("scripts")) or "socialsent"


def hardware() -> str:
    about = Path("/proc/cpuinfo")
    found = re.search(r"model name\s*: (.*)", about.read_text()) if about.exists() else None
    memory = psutil.virtual_memory().total / 2**30
    return f"{found[1] if found else platform.machine()}, {os.cpu_count()} cores, {memory:.0f} GiB"


def process(*command: object, **environment: str) -> pd.Series:
    """Wall seconds, and the peak GB of the process and its children, sampled every 10 ms."""
    with tempfile.TemporaryFile("w+") as errors:
        start, peak = time.perf_counter(), 0
        child = psutil.Popen(
            [*map(str, command)],
            stdout=subprocess.DEVNULL,
            stderr=errors,
            # An installed package has its bytecode, so a checkout may write its own.
            env=os.environ | {"PYTHONDONTWRITEBYTECODE": ""} | environment,
        )
        family = [child]
        for sample in count():
            if child.poll() is not None:
                break
            with suppress(psutil.Error):  # one of them has just ended
                if not sample % 25:  # looking for children is slow
                    family = [child, *child.children(recursive=True)]
                peak = max(peak, sum(member.memory_info().rss for member in family))
            time.sleep(0.01)
        if child.poll():
            errors.seek(0)
            raise RuntimeError(errors.read())
    return pd.Series({"seconds": time.perf_counter() - start, "peak_gb": peak / 1e9})


def side_by_side(commands: Mapping[str, Sequence[object]], repeats: int = 1) -> pd.DataFrame:
    """Medians, with the commands taking turns so that all meet the same conditions."""
    runs = [{name: process(*command) for name, command in commands.items()} for _ in range(repeats)]
    return pd.concat(pd.DataFrame(run).T for run in runs).groupby(level=0, sort=False).median()


class Stopwatch:
    """Makes a call, returns its result, and keeps the time that it took under a name."""

    def __init__(self) -> None:
        self.seconds: dict[str, float] = {}

    def __call__(self, name: str, call: Callable[..., Any], *arguments: Any, **options: Any) -> Any:
        start = time.perf_counter()
        result = call(*arguments, **options)
        self.seconds[name] = time.perf_counter() - start
        return result


def seconds(call: Callable[..., Any], *arguments: Any, **options: Any) -> float:
    watch = Stopwatch()
    watch("call", call, *arguments, **options)
    return watch.seconds["call"]
