"""A language model's reading, and the checks on it."""
