"""Deterministic Temporal code: the loop, its kinds of analysis, and batches."""
