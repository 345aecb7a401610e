"""From a goal to a checked plan, by way of domain.pddl."""
