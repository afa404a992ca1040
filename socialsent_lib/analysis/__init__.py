"""Questions asked of lexicons and corpora: how good, and where groups and periods differ."""
