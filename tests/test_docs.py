"""Each page's Python and `socialsent` examples run, in order, on small invented files."""

import re
import shlex
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
BLOCK = re.compile(r"^```(python|sh)\n(.*?)^```", re.MULTILINE | re.DOTALL)


def examples(page):
    for kind, code in BLOCK.findall(page.read_text("utf-8")):
        lines = (line.removeprefix(".venv/bin/") for line in code.splitlines())
        yield from [code] if kind == "python" else []
        yield from (
            shlex.split(line, comments=True)[1:] for line in lines if line.startswith("socialsent ")
        )


@pytest.mark.parametrize("page", [p for p in PAGES if any(examples(p))], ids=lambda page: page.name)
def test_examples_run(page, reviews, command, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    reviews.to_csv("reviews.csv", index=False)
    Path("seeds.csv").write_text("word,polarity\ngood,positive\nlov*,2\nbad,negative\n")
    Path("words.txt").write_text("soft\nhard sell\n")
    names = {}
    for example in examples(page):
        if isinstance(example, str):
            exec(example, names)
        else:
            done = command(*example)
            assert done.returncode == 0, done.stderr


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\(([^)#:]+)(?:#[^)]*)?\)", page.read_text("utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []
