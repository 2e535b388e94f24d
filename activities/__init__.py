"""One thin Temporal activity for each tool call."""
