"""From tables to figures and a page."""
