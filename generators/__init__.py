"""Characters, encounters and zines for The Black Hack and its hacks."""
