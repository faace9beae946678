"""The rcpsim command. Its modules are private: use the command and the files that it writes."""

__version__ = "0.1.0"
