"""The four agents of OntoPlan, over a shared memory."""
