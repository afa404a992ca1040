"""Files, tables and lists -> batches of texts with their metadata."""
