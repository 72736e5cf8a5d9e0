"""Fights played out many times, to rate their danger."""
