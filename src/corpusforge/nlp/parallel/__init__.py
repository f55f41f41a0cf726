"""Parallel text: find the sentences that translate each other."""
