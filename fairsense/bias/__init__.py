"""Finding social bias in text."""
