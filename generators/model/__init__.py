"""What was rolled, as frozen facts, and its saved form."""
