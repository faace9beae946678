"""`rcpsim new`: a plug-in to start from."""
