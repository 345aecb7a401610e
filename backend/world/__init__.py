"""The world model: ontology, taxonomy, reasoning, queries, routes and geometry."""
