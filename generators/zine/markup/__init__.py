"""Markdown as people write it in Obsidian, in the Homebrewery, for pandoc and on GitHub."""
