"""From the statements as they were said to the tasks that are meant."""
