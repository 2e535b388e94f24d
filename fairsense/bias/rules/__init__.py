"""The built-in rules: their data, their pattern language and the engine that runs them."""
