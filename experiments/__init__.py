"""What the notebooks share: stand-in corpora, the papers' figures, experiments and the runner."""
