"""Long work in other processes, with progress and cancel."""
