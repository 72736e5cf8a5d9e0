"""The icons and drawings that were made with the package, and users' own pictures."""
