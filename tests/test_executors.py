import os
import signal
import subprocess
import sys

import pytest
from distributed import Client, LocalCluster

import socialsent_lib as ss
from socialsent_lib import executors

LOCAL = {
    "host": "127.0.0.1",
    "dashboard_address": "127.0.0.1:0",
    "processes": False,
    "protocol": "tcp",
}
READING = """
import os, sys, socialsent_lib as ss
def texts():
    yield from ["a good day"] * 300_000
    os.kill(os.getpid(), int(sys.argv[1]))
ss.read_corpus(texts())
"""
SHARING = """
import os, sys
from socialsent_lib.executors import _scratch_folder
with _scratch_folder() as folder:
    (folder / "ids").write_text("tokens")
    os.kill(os.getpid(), int(sys.argv[1]))
"""


@pytest.mark.skipif(os.name == "nt", reason="needs POSIX signals")
@pytest.mark.parametrize("name", ["SIGTERM", "SIGHUP"])
@pytest.mark.parametrize("script", [READING, SHARING], ids=["alone", "on a cluster"])
def test_a_signal_leaves_nothing_behind(script, name, tmp_path):
    number = signal.Signals[name].value
    line = [sys.executable, "-c", script, str(number)]
    done = subprocess.run(line, env=os.environ | {"TMPDIR": str(tmp_path)}, check=False)
    assert done.returncode == -number
    assert not list(tmp_path.iterdir())


def test_a_cluster_serves_as_a_scheduler_and_stays_open(tmp_path):
    (tmp_path / "a.txt").write_text("a good day\na bad day\n")
    with LocalCluster(n_workers=1, **LOCAL) as cluster:
        for _ in range(2):
            assert ss.read_corpus(tmp_path / "a.txt", scheduler=cluster).tokens == 6
    assert signal.getsignal(signal.SIGTERM) == signal.SIG_DFL


def test_a_scheduler_without_workers_and_a_closed_client_are_refused(reviews_file, monkeypatch):
    monkeypatch.setattr(executors, "PATIENCE", 0.2)
    with LocalCluster(n_workers=0, **LOCAL) as cluster, Client(cluster) as client:  # noqa: SIM117
        with pytest.raises(ss.InputError, match="no workers"):
            ss.read_corpus(reviews_file, scheduler=client)
    with pytest.raises(ss.InputError, match="closed"):
        ss.read_corpus(reviews_file, scheduler=client)


def test_what_is_no_scheduler_is_refused(reviews_file):
    with pytest.raises(ss.InputError, match="scheduler= takes"):
        ss.read_corpus(reviews_file, scheduler=4)
