"""Whole jobs: the public API, and every decision that a command or a browser would otherwise make."""
