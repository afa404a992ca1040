"""The result: its table, evidence, files, and the scoring of documents."""
