"""Whole jobs, from options to a document. The Python API and the commands both call these."""
