"""Comparing groups: a design, the tone of each mention, a regression, and its tests."""
