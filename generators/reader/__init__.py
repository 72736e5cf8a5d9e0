"""Random tables, read in the forms that GMs keep them in."""
