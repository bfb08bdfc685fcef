"""Compiles the games' solvers side by side, so that no test has to wait for that."""

from concurrent.futures import ProcessPoolExecutor

from geduld.engine.games import GAMES
from geduld.solver.compilation import is_compiled, warm_up

if __name__ == "__main__":
    with ProcessPoolExecutor(len(GAMES)) as pool:
        list(pool.map(warm_up, [name for name in GAMES if not is_compiled(name)]))
