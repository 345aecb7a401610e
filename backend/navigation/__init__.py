"""PSG-Nav: searching for what is not on the map."""
