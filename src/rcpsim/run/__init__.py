"""From an ini file to a folder of results."""
