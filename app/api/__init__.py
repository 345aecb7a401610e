"""The HTTP API under /api/: one module of routes a feature."""
