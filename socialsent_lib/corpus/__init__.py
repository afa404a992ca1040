"""Documents -> token ids on disk, with each document's metadata."""
