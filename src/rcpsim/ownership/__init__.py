"""rcpsim deletes or replaces only the files that it has recorded as its own, and never an input."""
