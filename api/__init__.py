"""The HTTP API: starts workflows, streams their progress and serves results."""
