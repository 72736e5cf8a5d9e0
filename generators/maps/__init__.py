"""Dungeon geometry and its drawing."""
