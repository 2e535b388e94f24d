"""The data that crosses a boundary: HTTP, the store or workflow history. Needs only pydantic."""
