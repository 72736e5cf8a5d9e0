"""Finished pages arranged on sheets of paper."""
