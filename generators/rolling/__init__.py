"""Rules and a seed in, results out. Files are read only through `Rules`."""
