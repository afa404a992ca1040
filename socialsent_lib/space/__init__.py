"""Counts, PPMI, singular vectors and neighbours."""
