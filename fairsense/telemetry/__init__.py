"""Logs, traces and metrics. None of them may hold a user's text or a key."""
