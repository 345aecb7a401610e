"""The front doors: command line, HTTP API and console."""
