"""Which of the matches is meant, given the conversation."""
