"""The explorer's work: tasks as errands over particular things, and restrictions as bounds."""
