"""Rolling people, towns and regions."""
