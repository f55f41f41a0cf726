"""The two sides that `align` reads: files of texts, dumps, and lists of sentences."""
