"""The command line: the only layer that imports click."""
