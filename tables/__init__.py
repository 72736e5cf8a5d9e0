"""Game content: rules as TOML, random tables as Markdown."""
