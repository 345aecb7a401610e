"""Annotating failures, and what memory shows of itself."""
