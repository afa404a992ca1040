"""What Tab, Shift-Tab and a type checker show of the public names."""

import doctest
import inspect

import pandas as pd
import pytest

import socialsent_lib as ss

NAMES = {name: getattr(ss, name) for name in ss.__all__}
NAMES |= {f"plots.{name}": getattr(ss.plots, name) for name in ss.plots.__all__}
VERBS = {name: value for name, value in NAMES.items() if inspect.isfunction(value)}
METHODS = {
    f"{owner.__name__}.{name}": method
    for owner in (ss.Corpus, ss.Lexicon, ss.Seeds, ss.Space, ss.LexiconScorer)
    for name, method in vars(owner).items()
    if inspect.isfunction(method) and (name == "__init__" or not name.startswith("_"))
}


@pytest.mark.parametrize("name", VERBS | METHODS)
def test_every_option_is_named_and_typed(name):
    options = dict(inspect.signature((VERBS | METHODS)[name]).parameters)
    options.pop("self", None)
    assert [key for key, option in options.items() if option.kind is option.VAR_KEYWORD] == []
    assert [key for key, option in options.items() if option.annotation is option.empty] == []


@pytest.mark.parametrize("name", [name for name in VERBS if "." not in name])
def test_every_verb_has_an_example(name):
    assert ">>> " in VERBS[name].__doc__


def test_the_examples_of_the_lexicon_and_its_verbs_run(
    reviews, space, lexicon, tmp_path, monkeypatch
):
    monkeypatch.chdir(tmp_path)
    reviews.to_csv("reviews.csv", index=False)
    verbs = "embed induce combine evaluate compare_methods load_lexicon load_space".split()
    documented = [ss.Lexicon, ss.Space, ss.Seeds, ss.LexiconScorer, *map(VERBS.get, verbs)]
    documented += [m for name, m in METHODS.items() if name.startswith(("Lexicon.", "Space."))]
    for item in documented:
        names = {"ss": ss, "pd": pd, "space": space, "lexicon": lexicon}
        for example in doctest.DocTestParser().get_examples(item.__doc__ or ""):
            exec(example.source, names)
