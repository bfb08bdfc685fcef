"""Rebuilds the solver's module, with whatever that needs: `python3 -m scripts.build_kernels`."""

from scripts.environment import ensure, hand_over

if __name__ == "__main__":
    hand_over(str(ensure("kernels")), "-P", "-m", "geduld.solver.compiler")
