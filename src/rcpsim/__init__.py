"""The rcpsim command. Its modules are private, but for `load_runs` in rcpsim.results.load."""

__version__ = "0.2.0"
