import numpy as np
import pandas as pd
import pytest

import socialsent_lib as ss
from socialsent_lib.groups.batch import file_names
from socialsent_lib.groups.grouping import group_documents


def test_groups_share_the_pooled_lexicon_except_where_they_differ(space, lexicon):
    groups = ss.induce_by(space, "Shop")
    gap = groups["toys"].table["score"] - groups["sports"].table["score"]
    assert gap["soft"] > 2 and gap.drop("soft").abs().max() < 0.5
    counts = groups["toys"].table["count"].add(groups["sports"].table["count"], fill_value=0)
    assert (counts[lexicon.table.index] == lexicon.table["count"]).all()


def test_sentprop_fits_each_group_alone_and_a_small_one_is_skipped(reviews, caplog):
    extra = pd.DataFrame(
        {"text": ["a tiny shop", "no seeds here " * 3000], "shop": ["tiny", "odd"]}
    )
    groups = ss.induce_by(pd.concat([reviews, extra]), "shop", method="sentprop")
    alone = ss.induce(reviews.query("shop == 'toys'"), method="sentprop")
    assert groups["toys"].table.equals(alone.table)
    assert set(groups.skipped) == {"tiny", "odd"} and "tiny (3 tokens" in caplog.text


def test_bins_and_the_largest(space):
    assert list(ss.induce_by(space, "year", bins=[1990, 1995, 2020], largest=1)) == ["1995-2019"]
    assert ss.induce_by(space, "year", bins="decade")[2000].provenance["group"] == "2000"


def test_a_stopped_job_keeps_what_had_finished_and_never_a_stale_copy(
    reviews, tmp_path, monkeypatch
):
    save, saved = ss.Lexicon.save, []

    def stop_at_the_second(lexicon, path, force):
        saved.append(path.name)
        if len(saved) == 2:
            raise KeyboardInterrupt
        save(lexicon, path, force=force)

    monkeypatch.setattr(ss.Lexicon, "save", stop_at_the_second)
    with pytest.raises(KeyboardInterrupt):
        ss.induce_by(reviews, "shop", folder=tmp_path)
    resumed = ss.induce_by(reviews, "shop", folder=tmp_path)
    assert saved == ["sports.csv", "toys.csv", "toys.csv"]
    assert all(
        resumed[name].table.equals(own.table) for name, own in ss.induce_by(reviews, "shop").items()
    )
    ss.induce_by(reviews[1:], "shop", folder=tmp_path)
    ss.induce_by(reviews[1:], "shop", folder=tmp_path, seeds="twitter")
    assert len(saved) == 7


def test_file_names_stay_inside_the_folder_and_apart():
    groups = ["../x", "a/b", "A/B", "a_b", "News", "news", "CON", ".", "=1+1", "ዜና", "x" * 300]
    names = file_names(groups)
    assert len({name.casefold() for name in names.values()}) == len(groups)
    assert not any("/" in name or name[0] in ".=" or len(name) > 80 for name in names.values())
    assert (names["a_b"][:3], names["ዜና"]) == ("a_b", "ዜና.csv")


def test_group_names_have_one_normal_form_and_near_twins_are_named(caplog):
    corpus = ss.read_corpus(["a text"] * 5)
    groups = group_documents(corpus, ["caf\u00e9", "cafe\u0301 ", "News", "news", None]).documents
    assert {name: len(members) for name, members in groups.items()} == {
        "News": 1,
        "café": 2,
        "news": 1,
    }
    assert "kept apart: News, news" in caplog.text and "1 documents are in no group" in caplog.text


def test_a_borrowed_score_says_so_and_has_a_wide_interval(reviews):
    sports = reviews["shop"] == "sports"
    text = reviews["text"].mask(sports, reviews["text"].str.replace("superb", "good"))
    text[1] += " A superb bak."
    groups = ss.induce_by(reviews.assign(text=text), "shop")
    borrowed, own = (groups[shop].table.loc["superb"] for shop in ("sports", "toys"))
    assert borrowed["count"] == 1 and borrowed["score"] == own["score"]
    assert borrowed["own"] < 0.3 and own["own"] > 0.95
    assert borrowed["std"] > 0.8 > 2 * own["std"]


def test_a_space_gives_the_same_groups_as_its_corpus(reviews, space):
    ours, direct = (ss.induce_by(source, "shop", method="sentprop") for source in (space, reviews))
    assert ours["toys"].table.equals(direct["toys"].table)


def test_a_users_own_file_in_the_folder_is_kept(space, tmp_path):
    (tmp_path / "toys.csv").write_text("my,data\n1,2\n")
    with pytest.raises(ss.InputError, match="force="):
        ss.induce_by(space, "shop", folder=tmp_path)
    assert [path.read_text() for path in tmp_path.iterdir()] == ["my,data\n1,2\n"]


def test_groups_get_no_labels_where_the_pooled_text_supports_none(reviews):
    words = np.random.default_rng(0).permutation(" ".join(reviews["text"][:1500]).split())
    texts = [" ".join(part) for part in np.array_split(words, 1500)]
    for own in ss.induce_by(texts, ["a", "b"] * 750).values():
        assert own.provenance["labels_withheld"] and set(own.table["label"]) == {"neutral"}


def test_groups_can_start_from_a_prior(reviews, lexicon):
    groups = ss.induce_by(reviews[:600], "shop", prior=lexicon)
    assert groups["toys"].provenance["prior"]["kind"] == "lexicon"
    assert groups["toys"].table["label"]["grim"] == "negative"
