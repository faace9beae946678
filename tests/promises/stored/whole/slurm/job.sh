#!/bin/sh
exec python3 -m rcpsim.slurm.job "$@"
