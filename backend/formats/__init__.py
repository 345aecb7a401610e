"""Scene importers and exporters."""
