"""Open stand-ins for the Amharic paper's corpus, test comments, dictionary and lexicons."""

import csv
import re
from collections import Counter, defaultdict
from functools import cache
from pathlib import Path

import numpy as np
import pandas as pd

import socialsent_lib as ss
from notebooks.support.corpora import files, text_of
from socialsent_lib.corpus.tokens import Tokeniser
from socialsent_lib.lexicon.table import label_of, make_table
from socialsent_lib.lexicon.traits import Traits
from socialsent_lib.reading.sources import Reader

_CLASSES = {"adj": "adjective", "n": "noun", "v": "verb", "adv": "adverb"}


def afrisenti(part: str) -> pd.DataFrame:
    """Positive (1) and negative (-1) tweets, and neutral ones (0)."""
    tweets = pd.read_csv(
        files("amharic_afrisenti", f"{part}.tsv")[0], sep="\t", quoting=csv.QUOTE_NONE
    )
    label = tweets["label"].map({"positive": 1, "neutral": 0, "negative": -1})
    return pd.DataFrame({"text": tweets["tweet"].str.strip("'"), "label": label})


def emotion_comments() -> pd.DataFrame:
    """EthioEmo's test comments: joy alone (1), or anger, disgust, fear or sadness alone (-1)."""
    paths = files("amharic_emotion_comments", "amh.csv")
    comments = pd.read_csv(next(path for path in paths if path.parent.name == "test"))
    negative = comments[["anger", "disgust", "fear", "sadness"]].max(axis=1)
    return pd.DataFrame({"text": comments["text"], "label": comments["joy"] - negative})


def news() -> list[str]:
    pages = (
        re.sub(r"<a .*?</a>", "", text_of(p), flags=re.S)
        for p in files("amharic_enh_news", "*.html")
    )
    return [page.partition("<body")[2].partition(">")[2] for page in pages]


def social_texts() -> list[str]:
    texts = []
    for path in files("amharic_tweets", "*.csv") + files("amharic_comments", "*.csv"):
        if path.name.endswith("category.csv"):
            texts += pd.read_csv(path)["tweet"].dropna().tolist()
        else:
            texts += [line.partition("\t")[2] for line in text_of(path).split("\n")]
    for path in files("amharic_emotion_comments", "amh.csv"):
        texts += pd.read_csv(path)["text"].tolist() if path.parent.name != "test" else []
    return texts


def dictionary() -> pd.DataFrame:
    """The one-word headwords of the NMSU dictionary, with part of speech and English glosses."""
    lines = (
        line for p in files("amharic_dictionary_pos", "NMSU*") for line in text_of(p).split("\n")
    )
    rows = [
        [cell.strip() for cell in line.split("\t")[:3]] for line in lines if line.count("\t") >= 2
    ]
    entries = pd.DataFrame(rows, columns=["word", "part", "glosses"])
    entries["part"] = entries["part"].str.partition("+")[0].map(_CLASSES)
    return entries[entries["word"].str.fullmatch("[ሀ-ፚ]+")].dropna()


@cache
def parts_of_speech(tokeniser: Tokeniser) -> dict[str, str]:
    """Each stem's commonest class, in the dictionary or else in the tagged WIC news."""
    tagged = re.findall(
        r"([ሀ-ፚ]+) <(ADJ|ADV|N(?!UM)|V)", text_of(files("amharic_dictionary_pos", "WIC*.txt")[0])
    )
    news_tags = ((word, _CLASSES[tag.lower()]) for word, tag in tagged)
    known: dict[str, str] = {}
    for pairs in (news_tags, dictionary()[["word", "part"]].itertuples(index=False)):
        votes: dict[str, Counter[str]] = defaultdict(Counter)
        for (word, part), count in Counter(pairs).items():
            votes[tokeniser.entry(word)][part] += count
        known |= {stem: parts.most_common(1)[0][0] for stem, parts in votes.items()}
    return known


def _english_scores() -> dict[tuple[str, str], float]:
    scores: dict[tuple[str, str], float] = {}
    for name, part in {"adj": "adjective", "noun": "noun", "verb": "verb", "adv": "adverb"}.items():
        text = text_of(files("amharic_socal_english", f"{name}_*.txt")[0])
        for word, score in re.findall(r"^([a-z]+)\t(-?\d)", text, re.MULTILINE):
            # The dictionary glosses verbs in the past tense.
            past = [word + "d", word + "ed", word + word[-1] + "ed", word[:-1] + "ied"]
            scores |= {(form, part): float(score) for form in [word, *past * (part == "verb")]}
    return scores


def dictionary_lexicon(tokeniser: Tokeniser) -> "ss.Lexicon":
    """English SO-CAL's scores, carried through one-word glosses of the same part of speech."""
    english = _english_scores()
    rows = [
        (tokeniser.entry(word), part, english[gloss.strip(), part])
        for word, part, glosses in dictionary().itertuples(index=False)
        for gloss in re.split("[,;]", glosses.lower())
        if (gloss.strip(), part) in english
    ]
    by_stem = pd.DataFrame(rows, columns=["word", "part", "score"]).groupby("word")
    score, part = by_stem["score"].mean(), by_stem["part"].first()
    score = score[(score != 0) & ~score.index.isin(tokeniser.language.grammar_words)]
    table = make_table(
        score.index,
        score,
        label=label_of(score.to_numpy()),
        part_of_speech=part[score.index].to_numpy(),
    )
    return ss.Lexicon(
        table, {"method": "dictionary"}, traits=Traits(language=tokeniser.language.code)
    )


def unimorph() -> pd.DataFrame:
    forms = pd.read_csv(
        files("amharic_unimorph", "amh")[0], sep="\t", names=["lemma", "form", "tags"]
    )
    verb = forms["tags"].str.contains(r"\bV\b")
    return forms.assign(part=np.where(verb, "verbs", "nouns and adjectives"))


def own_texts(source: str) -> list[str]:
    return [str(text) for batch in Reader(keep=()).batches(source) for text in batch.documents]


def glosses(tokeniser: Tokeniser) -> pd.DataFrame:
    """A written form and a model-labelled English gloss, for the stems that the notebook shows."""
    table = pd.read_csv(Path(__file__).with_name("amharic_glosses.csv"))
    table = table.set_index(table["written"].map(tokeniser.entry).rename("stem"))
    return table[~table.index.duplicated()]
