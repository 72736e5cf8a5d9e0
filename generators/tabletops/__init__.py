"""Files for virtual tabletops: Universal VTT, and the documents of Foundry VTT."""
