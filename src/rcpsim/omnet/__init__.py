"""OMNeT++'s languages, read without OMNeT++: expressions, ini files and NED."""
