"""Which files of a folder are read."""

import pandas as pd
import pytest

import socialsent_lib as ss


@pytest.mark.parametrize("pattern", ["", "*"])
def test_files_about_the_data_are_left_out_and_counted(pattern, saved, tmp_path):
    for name in ("_a.txt", "b.txt", "README.md", "LICENSE", "_SUCCESS", "_common_metadata"):
        saved(name, "words")
    saved("metadata.csv", "file,title\nb.txt,The title of a work")
    corpus = ss.read_corpus(tmp_path / pattern)
    assert corpus.metadata["file"].tolist() == ["_a.txt", "b.txt"]
    skipped = {"README, licence or metadata files": 3, "hidden or system files": 2}
    assert corpus.provenance["skipped"] == skipped


def test_a_linked_folder_is_read_once(saved, tmp_path, texts_of):
    saved("here/a.txt", "good")
    saved("there/b.txt", "bad")
    for name, target in {"link": "there", "loop": "here", "lost.txt": "nowhere"}.items():
        (tmp_path / "here" / name).symlink_to(tmp_path / target)
    assert texts_of(tmp_path / "here") == ["good", "bad"]


def test_partitions_are_columns(tmp_path):
    table = pd.DataFrame({"text": ["good", "bad"], "year": [2020, 2021], "city": ["a/b", "c d"]})
    table.to_parquet(tmp_path, partition_cols=["year", "city"])
    metadata = ss.read_corpus(tmp_path, keep=["year", "city"]).metadata
    assert metadata.to_numpy().tolist() == [["2020", "a/b"], ["2021", "c d"]]


def test_several_convokit_corpora(saved, tmp_path, texts_of):
    saved("a/utterances.jsonl", '{"text": "good"}')
    saved("b/utterances.json", '[{"text": "bad"}]')
    for name in ("a/index.json", "b/users.json"):
        saved(name, '{"version": 1}')
    assert texts_of(tmp_path) == ["good", "bad"]
