"""Embeddings and the language-model client."""
