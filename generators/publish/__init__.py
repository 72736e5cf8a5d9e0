"""Views to Markdown, HTML and PDF."""
