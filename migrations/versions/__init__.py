"""One file a schema version, named NNNN_subject.py after its revision."""
