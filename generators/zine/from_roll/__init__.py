"""A saved roll, written out as the source of a zine."""
