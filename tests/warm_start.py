"""Importing this fills the caches that every call of the command needs. See forked.py."""

import importlib

from rcpsim.locations import SIMULATIONS, find_prerequisites, model_library
from rcpsim.omnet.config import load_config
from rcpsim.run.study import plan_study

for module in ("rcpsim.cli", "scipy.special"):
    importlib.import_module(module)

for engine in ["embedded", *(["inet"] if find_prerequisites() and model_library().exists() else [])]:
    config = load_config(SIMULATIONS / "demos" / "tour.ini", "JoinAndLeave", ())
    plan = plan_study(config, engine, SIMULATIONS / "results")
    plan.engine.identity(plan.runs[0])
    plan.engine.warnings(plan.runs)
