"""The bookkeeping of the loop, the same for every kind of analysis."""
