"""Run as a script: solve with a checkpoint, killed at random moments until a run finishes. Prints the kills.

Each run is a fork, so that the kernels are loaded once.
"""

import os
import random
import signal
import sys
import time

from optimal import load, solve
from optimal.solver.execute import runner
from optimal.solver.run import checkpoint


def main(source, folder, output):
    game, chance = load(source).game, random.Random(1)
    solve(game.replace(answers=game.answers[:9]))
    checkpoint._SAVE_SECONDS, runner._POLLS_A_TICK, runner._POLL_SECONDS = 0, 1, 0.001  # Be writing most of the time.
    for kills in range(1000):
        if not (child := os.fork()):
            solve(game, threads=2, checkpoint=folder).tree.save(output)
            os._exit(0)
        time.sleep(chance.uniform(0, 0.02 * (kills + 1)))
        os.kill(child, signal.SIGKILL)
        if (code := os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])) != -signal.SIGKILL:
            print(kills)
            sys.exit(code)


if __name__ == "__main__":
    main(*sys.argv[1:])
