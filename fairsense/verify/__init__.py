"""Checks that an LLM endpoint is what it claims. `docs/verify.md` describes the method."""
