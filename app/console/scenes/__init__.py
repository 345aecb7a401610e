"""The parts of the pages that import and edit scenes."""
