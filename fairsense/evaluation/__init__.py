"""Measures quality on labelled data."""
