"""One module for each subcommand of `forethought`."""
