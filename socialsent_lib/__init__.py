"""Learn what words connote in your own text: induce, compare and apply sentiment lexicons."""

from importlib import import_module
from typing import Any

__version__ = "0.1.0"

# Names load on first use, so that `socialsent --help` does not wait for pandas and numba.
_HOMES = {
    "Corpus": "corpus.model",
    "InputError": "messages",
    "Lexicon": "lexicon.model",
    "LexiconScorer": "transformer",
    "Seeds": "seeds",
    "Space": "space.model",
    "combine": "lexicon.model",
    "compare": "api.groups",
    "compare_methods": "analysis.evaluation",
    "embed": "api.lexicons",
    "evaluate": "analysis.evaluation",
    "induce": "api.lexicons",
    "induce_by": "api.groups",
    "load_corpus": "corpus.model",
    "load_lexicon": "lexicon.model",
    "load_seeds": "seed_files",
    "load_space": "space.model",
    "load_vectors": "space.vectors",
    "mean_scores": "analysis.means",
    "read_corpus": "corpus.build",
    "trajectories": "api.groups",
    "write_report": "report",
}
_MODULES = ["datasets", "plots"]
__all__ = [*_HOMES, *_MODULES]


def __getattr__(name: str) -> Any:
    if name in _MODULES:
        return import_module(f"{__name__}.{name}")
    if name in _HOMES:
        return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__
