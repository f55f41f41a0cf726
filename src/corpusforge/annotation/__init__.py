"""Annotation rounds: sampling, Label Studio, agreement and gold."""
