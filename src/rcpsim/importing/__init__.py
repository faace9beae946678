"""`rcpsim import`: from other tools' topologies and flow lists to a NED file, a trace and an ini file."""
