"""Times knightgraph beside its peers, and writes the ratios as CSV once the answers agree.

It runs each build/tests/bench_NAME and tests/bench/NAME_peers.py, one process at a time.
docs/performance.md has the method and the protocol.
"""
import argparse
import csv
import fnmatch
import io
import math
import os
import platform
import re
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

HERE = Path(__file__).resolve().parent
OURS = "knightgraph"
TOLERANCE = 1e-9
LONG = "long-"
THREAD_VARIABLES = ["OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"]

Command = list[str]


class Failure(Exception):
    """A benchmark that cannot be run."""


class Disagreement(Exception):
    """Two answers that differ."""


@dataclass(frozen=True)
class Measurement:
    implementation: str
    seconds: float
    peak_bytes: int
    answer: str


# By work; ours comes first, then the peers from the fastest.
Results = dict[str, list[Measurement]]


def output_of(command: Command, threads: int) -> str:
    environment = os.environ | {name: str(threads) for name in THREAD_VARIABLES}
    done = subprocess.run(command, env=environment, capture_output=True, text=True, check=False)
    if done.returncode != 0:
        cause = done.stderr.strip().splitlines() or [f"exit {done.returncode}"]
        raise Failure(f"{' '.join(command)} failed: {cause[-1]}")
    return done.stdout


def find_works(build: Path, sources: Path) -> dict[str, dict[str, Command]]:
    """Work -> implementation -> the program that runs it."""
    programs: list[Command] = []
    for source in sorted(sources.glob("*.cpp")):
        program = build / "tests" / f"bench_{source.stem}"
        if not program.exists():
            raise Failure(f"{program} is missing; ./dev bench builds it")
        programs.append([str(program)])
    programs += [[sys.executable, str(path)] for path in sorted(sources.glob("*_peers.py"))]
    works: dict[str, dict[str, Command]] = {}
    for command in programs:
        for line in output_of(command + ["--list"], 1).split():
            work, implementation = line.split(",")
            if works.setdefault(work, {}).setdefault(implementation, command) != command:
                raise Failure(f"two programs list {line}; rename one")
    for work, implementations in works.items():
        if OURS not in implementations:
            raise Failure(f"the work {work} has no implementation called {OURS}")
    return works


def same_word(left: str, right: str) -> bool:
    """Integers and text must be identical; reals need only agree within TOLERANCE."""
    if left == right or all(re.fullmatch(r"-?\d+", word) for word in (left, right)):
        return left == right
    try:
        return math.isclose(float(left), float(right), rel_tol=TOLERANCE)
    except ValueError:
        return False


def same_answer(left: str, right: str) -> bool:
    lefts, rights = (re.findall(r"[^\s;:,/]+", answer) for answer in (left, right))
    return 0 < len(lefts) == len(rights) and all(map(same_word, lefts, rights))


def measure(work: str, implementations: dict[str, Command], threads: int,
            quick: bool) -> list[Measurement]:
    found: list[Measurement] = []
    for name in sorted(implementations, key=lambda name: name != OURS):
        print(f"{work}: {name}", file=sys.stderr, flush=True)
        arguments = [work, name, "--threads", str(threads)] + (["--quick"] if quick else [])
        line = output_of(implementations[name] + arguments, threads).strip()
        try:
            seconds, peak_bytes, answer = line.split(",", 2)
            found.append(Measurement(name, float(seconds), int(float(peak_bytes)), answer))
        except ValueError:
            raise Failure(f"{work}: {name} printed {line!r}, not seconds,peak_bytes,answer")
        if not same_answer(found[0].answer, answer):
            raise Disagreement(f"{work}: {OURS} answers {found[0].answer!r} but {name} {answer!r}")
    return found[:1] + sorted(found[1:], key=lambda peer: peer.seconds)


def figure(value: float) -> str:
    """Three significant digits, with no exponent above 1."""
    rounded = float(f"{value:.3g}")
    return f"{rounded:.0f}" if rounded >= 100 else f"{rounded:g}"


def ratio(theirs: float, ours: float, suffix: str = "") -> str:
    return figure(theirs / ours) + suffix if ours > 0 and theirs > 0 else ""


def as_csv(results: Results, threads: int) -> str:
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    writer.writerow(["work", "implementation", "threads", "seconds", "peak_bytes", "time_ratio",
                     "memory_ratio", "answer"])
    for work, found in results.items():
        for one in found:
            writer.writerow([work, one.implementation, threads, f"{one.seconds:.6g}",
                             one.peak_bytes, ratio(one.seconds, found[0].seconds),
                             ratio(one.peak_bytes, found[0].peak_bytes), one.answer])
    return text.getvalue()


def processor() -> str:
    info = Path("/proc/cpuinfo")
    text = info.read_text() if info.exists() else ""
    name = re.search(r"^model name\s*:\s*(.+)$", text, re.MULTILINE)
    vectors = " with AVX-512" if " avx512f " in text else " with AVX2" if " avx2 " in text else ""
    return (name[1] if name else platform.machine()) + vectors


def as_markdown(results: Results, threads: int) -> str:
    lines = [f"Measured on {processor()}, on {threads} of {os.cpu_count()} cores.", "",
             "| work | time | memory | fastest peer | its time | its memory | other peers' times |",
             "|---|--:|--:|---|--:|--:|---|"]
    for work, (ours, *peers) in results.items():
        time = f"{figure(ours.seconds)} s"
        if ours.seconds < 1:
            time = f"{figure(ours.seconds * 1e3)} ms"
        cells = [f"`{work}`", time, f"{figure(ours.peak_bytes / 1e6)} MB", "", "", "", ""]
        if peers:
            cells[3:] = [peers[0].implementation, ratio(peers[0].seconds, ours.seconds, "x"),
                         ratio(peers[0].peak_bytes, ours.peak_bytes, "x"),
                         ", ".join(f"{peer.implementation} {ratio(peer.seconds, ours.seconds, 'x')}"
                                   for peer in peers[1:])]
        lines.append(f"| {' | '.join(cells)} |")
    return "\n".join(lines) + "\n"


def replace_file(path: Path, text: str) -> None:
    partial = path.with_name(path.name + ".partial")
    partial.write_text(text, encoding="utf-8")
    partial.replace(path)


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="./dev bench", description=__doc__)
    parser.add_argument("--build", type=Path, default=Path("build"), help="the build folder")
    parser.add_argument("--sources", type=Path, default=HERE, help="the folder of benchmarks")
    parser.add_argument("--threads", type=int, default=1, help="for everyone (default 1)")
    parser.add_argument("--only", action="append", metavar="WORK",
                        help="a work, or a pattern such as 'wiener*'; may be repeated")
    parser.add_argument("--long", action="store_true",
                        help="the works that take minutes and gigabytes, in place of the others")
    parser.add_argument("--list", action="store_true", help="list the works and their peers")
    parser.add_argument("--quick", action="store_true",
                        help="tiny sizes: compares the answers, but the times mean little")
    parser.add_argument("--out", type=Path, help="write the CSV here, not to standard output")
    parser.add_argument("--update-docs", nargs="?", type=Path, metavar="PAGE",
                        const=HERE.parents[1] / "docs/performance.md",
                        help="also rewrite the table in docs/performance.md")
    options = parser.parse_args()
    if options.threads < 1:
        parser.error("--threads must be at least 1")
    if options.update_docs and (options.quick or options.only):
        parser.error("--update-docs needs a full run; drop --quick and --only")
    if options.out and not options.out.parent.is_dir():
        parser.error(f"there is no folder {options.out.parent} for --out")
    return options


def run(options: argparse.Namespace) -> None:
    page = options.update_docs
    mark = "long benchmarks" if options.long else "benchmarks"
    place = re.compile(rf"(?<=<!-- {mark} -->\n).*?(?=<!-- /{mark} -->)", re.DOTALL)
    if page and not place.search(page.read_text(encoding="utf-8")):
        raise Failure(f"{page} has no lines <!-- {mark} --> and <!-- /{mark} -->")
    works = {work: found for work, found in find_works(options.build, options.sources).items()
             if work.startswith(LONG) == options.long}
    patterns = options.only or ["*"]
    for pattern in patterns:
        if not fnmatch.filter(works, pattern):
            raise Failure(f"no work matches {pattern!r}; --list shows them")
    chosen = [work for work in works if any(fnmatch.fnmatch(work, one) for one in patterns)]
    if options.list:
        for work in chosen:
            print(f"{work}: {' '.join(works[work])}")
        return
    results = {work: measure(work, works[work], options.threads, options.quick) for work in chosen}
    if options.out:
        replace_file(options.out, as_csv(results, options.threads))
    else:
        sys.stdout.write(as_csv(results, options.threads))
    if page:
        table = as_markdown(results, options.threads)
        replace_file(page, place.sub(lambda _: table, page.read_text(encoding="utf-8")))


def main() -> int:
    try:
        run(parse_options())
    except (Disagreement, Failure, OSError) as error:
        print(f"bench: {error}", file=sys.stderr)
        return 1 if isinstance(error, Disagreement) else 2
    return 0


if __name__ == "__main__":
    sys.exit(main())
