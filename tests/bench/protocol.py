"""The main program of a file of Python peers. It speaks the protocol of protocol.hpp."""
import argparse
import resource
import time
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import TypeVar

T = TypeVar("T")

# Takes whether the run is --quick; returns the seconds and the answer.
Entry = Callable[[bool], tuple[float, str]]


def best_seconds(work: Callable[[], T]) -> tuple[float, T]:
    """The least time of up to 25 runs, which stop once they have taken a second in all."""
    times: list[float] = []
    while True:
        start = time.perf_counter()
        result = work()
        times.append(time.perf_counter() - start)
        if len(times) == 25 or sum(times) >= 1:
            return min(times), result
        del result


def peak_resident_bytes() -> int:
    status = Path("/proc/self/status")
    for line in status.read_text().splitlines() if status.exists() else []:
        if line.startswith("VmHWM:"):
            return 1024 * int(line.split()[1])
    return 0


def serve(entries: Mapping[tuple[str, str], Entry], is_a_program: bool = False) -> None:
    """Entries are by work and implementation. run.py sets the threads in the environment.

    The memory of entries that run a program is that program's whole peak.
    """
    parser = argparse.ArgumentParser()
    parser.add_argument("names", nargs="*", metavar="WORK IMPLEMENTATION")
    parser.add_argument("--list", action="store_true")
    parser.add_argument("--quick", action="store_true")
    parser.add_argument("--threads", type=int)
    options = parser.parse_args()
    if options.list:
        for names in entries:
            print(",".join(names))
        return
    if tuple(options.names) not in entries:
        parser.error("give a work and an implementation; --list shows them")
    before = peak_resident_bytes()
    seconds, answer = entries[options.names[0], options.names[1]](options.quick)
    of_a_program = 1024 * resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss
    grown = of_a_program if is_a_program else peak_resident_bytes() - before
    print(f"{seconds:.6g},{grown},{answer}")
