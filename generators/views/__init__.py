"""What follows from the facts, as plain data for templates and fights."""
