"""A Markdown source made into a booklet."""
