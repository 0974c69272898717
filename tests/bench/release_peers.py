"""Another build of the program as a peer, if KNIGHT_RELEASE names one."""
import os
import subprocess

from protocol import best_seconds, serve

PROGRAM = os.environ.get("KNIGHT_RELEASE", "")


def closed_tours(quick: bool) -> tuple[float, str]:
    command = [PROGRAM, "eval", "closed_tours(5,6)" if quick else "closed_tours(6,8)",
               "--threads", os.environ["OMP_NUM_THREADS"]]
    seconds, answer = best_seconds(lambda: subprocess.check_output(command, text=True))
    return seconds, answer.strip()


if __name__ == "__main__":
    serve({("closed-tours-6x8", "release"): closed_tours} if PROGRAM else {}, is_a_program=True)
