"""From clauses to one request."""
