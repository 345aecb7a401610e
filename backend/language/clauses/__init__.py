"""The kinds of clause, and the search for the cheapest way to cut a sentence into them."""
