"""The local service: finding it, starting it and supervising its processes."""
