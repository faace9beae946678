"""`rcpsim lab`: one page in which the embedded engine runs. src/lab holds what the browser gets."""
