"""People, towns and regions as blocks and maps."""
