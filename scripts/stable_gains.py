"""Prints src/rcpsim/scenario/stable_gains.csv, from the R package."""

from rcpsim.rscript import call_r

if __name__ == "__main__":
    print(call_r("answer_stable_gains", "find the stable gains"), end="")
