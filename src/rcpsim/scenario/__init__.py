"""From a run of an ini file to a checked Scenario, which is what the embedded engine takes."""
