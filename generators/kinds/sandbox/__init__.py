"""People, towns and regions."""
