"""Asking the operator, reading the answers, and answering in turn."""
