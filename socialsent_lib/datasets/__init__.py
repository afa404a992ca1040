"""Public data sets: fetched on first use, checked against a digest, and cached."""

from socialsent_lib.datasets.cache import fetch, movie_reviews
from socialsent_lib.datasets.registry import REGISTRY, Dataset

__all__ = ["REGISTRY", "Dataset", "fetch", "movie_reviews"]
