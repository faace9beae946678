"""What the command knows of the network rcpsim.Chain."""
