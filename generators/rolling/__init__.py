"""Rules and a seed in, results out. Nothing here reads a file."""
