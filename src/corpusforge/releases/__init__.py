"""Releases: folders that never change once written."""
