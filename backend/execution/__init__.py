"""Approval, the step runner and the robots."""
