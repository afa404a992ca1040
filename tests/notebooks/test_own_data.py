"""The parameters for the papers' real data, on small files in those layouts."""

import json
import pickle

import numpy as np
import pyarrow as pa

import socialsent_lib as ss
from notebooks.support import corpora

DECADES = (1850, 1860, 1870, 1880, 1970, 1980, 1990, 2000)


def test_coha_and_histwords(mirror, cells_until, tmp_path_factory):
    coha, histwords = tmp_path_factory.mktemp("coha"), tmp_path_factory.mktemp("histwords")
    texts = corpora.novels()["text"][:48].str[:150_000]
    for number, text in enumerate(texts):
        year = DECADES[number % 8] + number // 8
        (coha / f"fic_{year}_{number}.txt").write_text(f"@@{number}\n\n{text} @ @ @ @ @", "utf-8")
    space = ss.embed(texts, dimensions=50, min_count=20)
    for decade in DECADES:
        np.save(histwords / f"{decade}-w.npy", space.vectors.astype(float))
        (histwords / f"{decade}-vocab.pkl").write_bytes(pickle.dumps(space.words, protocol=2))

    given = {"coha": str(coha), "histwords": str(histwords), "shuffles": 1}
    found = cells_until("03_historical_change", "cosines", **given)
    assert sorted(set(found["years"] // 10 * 10)) == list(DECADES)
    assert found["traced"].trends.loc["sorry", "p"] > 0
    assert tuple(found["spaces"]) == DECADES
    unchanged = found["rates"].loc["frequent words, from the vectors"]  # one space in every decade
    assert unchanged["words"] > 1000 and unchanged["changed"] == 0


def test_pushshift_dumps(mirror, cells_until, tmp_path_factory):
    dumps, comments = tmp_path_factory.mktemp("dumps"), corpora.reddit_threads()
    comments = comments.query("subreddit in ('movies', 'worldnews')").sample(20_000, random_state=0)
    for month in (1, 2):
        with pa.output_stream(dumps / f"RC_2014-0{month}.zst") as dump:
            for at, row in enumerate(comments[month - 1 :: 2].itertuples()):
                about = {"author": f"user{at % 900}", "created_utc": 1389000000 + at, "gilded": 0}
                record = {"body": row.text, "subreddit": row.subreddit, **about}
                dump.write(json.dumps(record).encode() + b"\n")

    given = {"comments": str(dumps / "RC_2014-*.zst"), "draws": 1, "share": 0.05}
    found = cells_until("02_reddit_communities", "claims", **given)
    assert len(found["corpus"]) == 20_000
    assert set(found["small"].index) == {"movies", "worldnews"}
    assert found["contrast"].attrs["cluster"] == "author"
