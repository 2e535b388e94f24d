"""One of each kind of FairSense plugin. docs/extending.md walks through them."""
