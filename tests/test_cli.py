import os
import resource
import signal
import subprocess
import sys

import pandas as pd
import pytest
from typer.main import get_command

import socialsent_lib as ss
from socialsent_lib.cli import app
from socialsent_lib.cli.options import check_output
from socialsent_lib.cli.spelling import spelt, use_options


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
    results = {"l.csv": "lexicon", "s.csv": "table of scores", "c.csv": "contrast"}
    results |= {"t.csv": "trend", "r.html": "report"}
    for name, kind in results.items():  # each may be made again, and by no other command
        check_output(tmp_path / name, kind, force=False)
        with pytest.raises(ss.InputError, match="force=True"):
            check_output(tmp_path / name, "exported lexicon", force=False)


@pytest.fixture
def small(tmp_path):
    (tmp_path / "lex.csv").write_text("word,score\ngood,2\nawful,-3\n")
    (tmp_path / "r.csv").write_text("id,review\n1,an awful day\n")
    return tmp_path


def test_an_output_never_replaces_an_input(command, small):
    line = ["score", "lex.csv", "~/r.csv", "-o", small / "r.csv", "--force"]
    done = command(*line, cwd=small, env=os.environ | {"HOME": str(small)})
    assert done.returncode == 2 and "overwrite the input" in done.stderr
    assert "awful" in (small / "r.csv").read_text()


def test_other_work_is_replaced_only_by_force(command, small):
    (small / "a1.csv").write_text("text\nmy own corpus\n")
    line = ["score", "lex.csv", "-o", "a1.csv", "r.csv"]  # as a shell expands -o *.csv
    done = command(*line, cwd=small)
    assert done.returncode == 2 and done.stderr.endswith("replace it with --force.\n")
    assert "my own" in (small / "a1.csv").read_text()
    summary = command(*line, "--force", cwd=small).stdout
    assert "scores from column 'score'" in summary and "Read column 'review'" in summary
    assert pd.read_csv(small / "a1.csv")["score"].tolist() == [-3]


def test_an_output_folder_may_share_a_name_with_the_seeds(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    folder = tmp_path / "twitter"
    folder.mkdir()
    check_output(folder / "lexicon.csv", "lexicon", False, others=["twitter"])
    with pytest.raises(ss.InputError, match="lies in the input folder"):
        check_output(folder / "lexicon.csv", "lexicon", False, corpus=[folder])


def test_the_option_that_a_refusal_names_works(command, small):
    (small / "norms.csv").write_text(",Word,V.Mean,A.Mean\n1,awful,2,6\n2,good,8,4\n")
    line = ["score", "norms.csv", "r.csv", "-o", "s.csv"]
    assert "such as --score V.Mean." in command(*line, cwd=small).stderr
    assert (
        "--gold-score V.Mean"
        in command("evaluate", "lex.csv", "--gold", "norms.csv", cwd=small).stderr
    )
    assert "with --neutral 5." in command(*line, "--score", "V.Mean", cwd=small).stderr
    assert pd.read_csv(small / "s.csv")["score"].tolist() == [-3]


@pytest.mark.parametrize(
    ("message", "shown"),
    [
        ('Try text="review".', "Try --text review."),
        ("Try text='my review', or unit=.", "Try --text 'my review', or --unit."),
        ("It's centre=False (or groups=True)", "It's --no-centre (or --group-words)"),
        ('keep=["a", "b"] neutral=-1.5.', "--keep a b --neutral -1.5."),
        ("lexicon_sheet= but not max_words=", "--lexicon-sheet but not max_words="),
        ("No column 'a text= b'. data/unit=1/text=.csv, unit=2/x", None),
        ("sheet=1 is missing", None),
    ],
)
def test_options_are_spelt_as_the_command_spells_them(message, shown, monkeypatch):
    monkeypatch.setattr(sys, "argv", ["socialsent", "score", "sheet=1"])
    use_options(get_command(app).commands["score"].params)
    assert spelt(message) == (shown or message)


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
