import os
import signal
import sys

import cloudpickle
import numpy as np
import pandas as pd
import pytest
from distributed import Client, LocalCluster, WorkerPlugin, get_task_stream

import socialsent_lib as ss
from socialsent_lib import executors
from socialsent_lib.corpus.model import over_stretches
from socialsent_lib.executors import current_executor, executor
from socialsent_lib.groups import tones


class DieOnce(WorkerPlugin):
    """Kills the first worker that starts its second task."""

    def __init__(self, marker):
        self.marker, self.started = marker, 0

    def transition(self, key, start, finish, **_):
        self.started += finish == "executing"
        if self.started >= 2 and not self.marker.exists():
            self.marker.touch()
            os.kill(os.getpid(), signal.SIGKILL)


@pytest.fixture(scope="module")
def client():

    cloudpickle.register_pickle_by_value(sys.modules[__name__])
    options = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0", "threads_per_worker": 1}
    with LocalCluster(n_workers=2, **options) as cluster, Client(cluster) as client:
        yield client


@pytest.fixture(scope="module")
def files(reviews, tmp_path_factory):
    folder = tmp_path_factory.mktemp("parts")
    for number in range(10):
        reviews[500 * number : 500 * (number + 1)].to_csv(folder / f"{number}.csv", index=False)
    return folder


@pytest.mark.parametrize(
    ("method", "kill"), [("blend", False), ("sentprop", False), ("blend", True), ("sentprop", True)]
)
def test_a_cluster_gives_the_local_result(client, files, method, kill, tmp_path):
    local = ss.read_corpus(files)
    # blend loses a worker while tokenising; sentprop, while the groups are fitted.
    source = files if method == "blend" else local
    if kill:
        client.register_plugin(DieOnce(tmp_path / "died"), name="die")
    options = {"by": "year", "bins": "decade", "method": method}
    remote = ss.induce_by(source, scheduler=client.scheduler.address, **options)
    assert (tmp_path / "died").exists() == kill
    for group, expected in ss.induce_by(local, **options).items():
        assert remote[group].table["count"].to_dict() == expected.table["count"].to_dict()
        assert remote[group].table["score"].corr(expected.table["score"]) >= 0.999


def test_a_cluster_sums_the_same_mentions(client, space, lexicon, monkeypatch):
    monkeypatch.setattr(tones, "BLOCK_TOKENS", 2**15)
    options = {"by": "shop", "covariates": ["year"], "lexicon": lexicon}
    with get_task_stream(client) as stream:
        remote = ss.compare(space, scheduler=client, **options)
    assert len(stream.data) > 10
    pd.testing.assert_frame_equal(remote, ss.compare(space, **options))


def test_a_cluster_reads_the_same_corpus(client, files):
    local, remote = ss.read_corpus(files), ss.read_corpus(files, scheduler=client)
    assert remote.digest == local.digest and remote.metadata.equals(local.metadata)
    assert np.array_equal(remote.capitalised, local.capitalised)


def test_a_workers_error_reaches_the_user(client, files):
    with pytest.raises(ss.InputError, match="no column named 'body'"):
        ss.read_corpus(files, text="body", scheduler=client)


def test_stretches_cover_the_text_in_order_on_the_workers(client, files, monkeypatch):
    monkeypatch.setattr(executors, "LARGE_BYTES", 1000)
    corpus, some = ss.read_corpus(files), np.arange(4000, 10, -7)

    def task(blocks):
        return os.getpid(), np.concatenate([ids for _, ids, _ in blocks])

    with executor(client) as pool:
        for documents in (None, some):
            processes, parts = zip(*over_stretches(task, corpus, documents), strict=True)
            assert len(parts) == 2 and os.getpid() not in processes
            assert np.array_equal(np.concatenate(parts), task(corpus.blocks(documents))[1])
        sizes = [path.stat().st_size for path in pool.scratch.iterdir()]
    assert sizes.count(corpus.ids.nbytes) == 1
    assert current_executor().client is None


def test_the_workers_do_all_of_blends_counting(client, files, monkeypatch):
    corpus = ss.read_corpus(files)
    local, space = ss.induce(corpus).table, ss.embed(corpus)
    assert space.counted.tokens
    monkeypatch.setattr("socialsent_lib.corpus.model._blocks", None)  # in this process alone
    monkeypatch.setattr("socialsent_lib.lexicon.self_training._learn", lambda *_: None)  # a sample
    with executor(client):
        remote = ss.induce(space).table
    assert np.allclose(remote["score"].reindex(local.index), local["score"], atol=2e-4)
