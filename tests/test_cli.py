import os
import resource
import signal
import subprocess
import sys

import pandas as pd
import pytest

import socialsent_lib as ss


def test_from_corpus_to_report(command, reviews_file, lexicon, tmp_path):
    def run(*arguments):
        done = command(*arguments, cwd=tmp_path)
        assert done.returncode == 0, done.stderr
        return done.stdout

    summary = run("induce", reviews_file, "-o", "l.csv")
    assert "5,000 documents" in summary and "20 found, missing: none" in summary
    assert ss.load_lexicon(tmp_path / "l.csv").table.equals(lexicon.table)
    assert str(reviews_file.parent) not in (tmp_path / "l.socialsent.json").read_text()
    run("score", "l.csv", reviews_file, "-o", "s.csv", "--keep", "stars")
    scores = pd.read_csv(tmp_path / "s.csv")
    assert len(scores) == 5000 and scores["score"].corr(scores["stars"]) > 0.8
    assert "Warmer in b: soft" in run("compare", reviews_file, "--by", "shop", "-o", "c.csv")
    assert (tmp_path / "c.csv").read_text().startswith("word,score_a,score_b,difference,se,p,q")
    run("compare", reviews_file, "--by", "year", "--bins", "decade", "--trend", "-o", "t.csv")
    assert "score_2010" in pd.read_csv(tmp_path / "t.csv")
    run("induce", reviews_file, "--by", "shop", "-o", "shops")
    assert sorted(path.name for path in tmp_path.glob("shops/*.csv")) == ["sports.csv", "toys.csv"]
    (tmp_path / "gold.json").write_text('{"superb": 1, "grim": -1}')
    assert "auc        100.0" in run("evaluate", "l.csv", "--gold", "gold.json")
    run("report", "l.csv", "-o", "r.html")
    assert "superb" in (tmp_path / "r.html").read_text()


def test_induce_from_vectors(command, space, tmp_path):
    pd.DataFrame(space.vectors, space.words).to_csv(tmp_path / "v.txt", sep=" ", header=False)
    assert command("induce", "--vectors", "v.txt", "-o", "l.csv", cwd=tmp_path).returncode == 0
    assert ss.load_lexicon(tmp_path / "l.csv").table["score"]["superb"] > 1


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["absent.csv"], "no such file"),
        (
            ["in.csv", "--text", "body"],
            "no column named 'body'. Its columns are id, text. Try --text text",
        ),
        (["empty.txt"], "corpus is empty"),
        (["in.csv"], "No negative seed is in the vocabulary"),
        (["in.csv", "-o", "in.csv"], "overwrite the input"),
    ],
)
def test_bad_input_gets_one_message_and_no_output(command, tmp_path, arguments, message):
    (tmp_path / "in.csv").write_text("id,text\n" + "1,a good day out\n" * 20)
    (tmp_path / "empty.txt").touch()
    done = command("induce", "-o", "out.csv", *arguments, cwd=tmp_path)
    assert (done.returncode, done.stdout) == (2, "")
    assert message in done.stderr and len(done.stderr.splitlines()) == 1
    assert sorted(os.listdir(tmp_path)) == ["empty.txt", "in.csv"]  # noqa: PTH208


def test_an_endless_record_is_refused_under_a_memory_cap(command, tmp_path):
    with (tmp_path / "huge.txt").open("wb") as file:
        file.write(b"word " * 100)
        file.truncate(8 * 2**30)  # sparse, and with no line break

    def cap():
        resource.setrlimit(resource.RLIMIT_DATA, (2**31, 2**31))

    done = command("induce", "huge.txt", "-o", "l.csv", cwd=tmp_path, preexec_fn=cap)
    assert done.returncode == 2 and "limit of 64 MB" in done.stderr


def test_a_full_disk_leaves_the_earlier_result(command, lexicon, reviews_file, tmp_path):
    lexicon.save(tmp_path / "l.csv")
    lexicon.score(["warm the cache of compiled code"])
    (tmp_path / "s.csv").write_text("score,se,matched,tokens,coverage")

    def fill():
        resource.setrlimit(resource.RLIMIT_FSIZE, (100_000, 100_000))

    done = command("score", "l.csv", reviews_file, "-o", "s.csv", cwd=tmp_path, preexec_fn=fill)
    assert done.returncode == 2 and "Traceback" not in done.stderr
    assert (tmp_path / "s.csv").read_text().endswith("coverage") and not list(tmp_path.glob(".*"))


@pytest.mark.parametrize("moment", [1, 2])
def test_a_kill_while_saving_leaves_the_earlier_lexicon(lexicon, tmp_path, moment):
    lexicon.save(tmp_path / "l.csv")
    script = f"""
import itertools, os, signal, socialsent_lib as ss
table, calls = ss.load_lexicon("l.csv").table, itertools.count(1)
os.fsync = lambda _: next(calls) == {moment} and os.kill(os.getpid(), signal.SIGKILL)
ss.Lexicon(table.assign(score=1.0)).save("l.csv")
"""
    done = subprocess.run([sys.executable, "-c", script], cwd=tmp_path, check=False)
    assert done.returncode == -signal.SIGKILL
    again = ss.load_lexicon(tmp_path / "l.csv")
    assert again.table.equals(lexicon.table) and again.provenance == lexicon.provenance


def test_help_loads_no_heavy_library():
    script = "import sys, socialsent_lib.cli; assert not {'numpy', 'pandas'} & set(sys.modules)"
    assert subprocess.run([sys.executable, "-c", script], check=False).returncode == 0
