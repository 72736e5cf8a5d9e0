"""Jinja templates, style sheets and starters."""
