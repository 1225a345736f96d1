"""hangman bench: each part compares its subject with a baseline from the same run."""

import ast
import statistics
import subprocess
import sys
import tempfile
import time
from argparse import ArgumentParser, Namespace
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import replace
from difflib import ndiff
from functools import partial
from itertools import compress, product
from pathlib import Path
from string import ascii_lowercase
from typing import NamedTuple

import pexpect
import psutil

from ..core import scenario_files
from ..core.catalog import VARIANTS, variants
from ..core.errors import UsageError
from ..core.files import read_text
from ..core.judge import check, judge
from ..core.keys import to_bytes
from ..core.program import Program
from ..core.reports.console import PlainConsole, table
from ..core.runner import one_by_one
from ..core.runners.in_process import InProcessRunner
from ..core.runners.session import TerminalRunner, best_runner
from ..core.runners.surroundings import Surroundings, prepared
from ..core.runners.workers import Workers, core_count
from ..core.scenario import USUAL_LAST_STAGE, stages_through

HANGMAN = [sys.executable, "-m", "harness"]


def add_options(parser: ArgumentParser) -> None:
    parser.add_argument(
        "parts",
        nargs="*",
        metavar="PART",
        help="variants, lists, driver, check, mutants, grade or browser (default: all but browser)",
    )
    parser.add_argument(
        "--words",
        type=Path,
        metavar="FILE",
        help="a large UTF-8 list to draw words from, such as /usr/share/dict/"
        "american-english-insane (default: the bundled list, repeated)",
    )


def run(options: Namespace) -> int:
    parts: dict[str, Callable[[], Measurements]] = {
        "variants": lambda: measure_variants(options.words),
        "lists": lambda: measure_lists(options.words),
        "driver": measure_driver,
        "check": measure_check,
        "mutants": measure_mutants,
        "grade": lambda: measure_grading(class_of_thirty(), 10),
    }
    usual = list(parts)
    if "browser" in options.parts:  # it needs more than the harness installs
        from .bench_browser import measure_browser

        parts["browser"] = measure_browser
    if unknown := set(options.parts) - set(parts):
        raise UsageError(
            f"there is no part {min(unknown)}; choose from {', '.join(usual)}, browser"
        )
    console = PlainConsole()
    for part in options.parts or usual:
        title, headings, rows = parts[part]()
        figures = table(*headings, numbers_from=None if part == "mutants" else 1)
        for row in rows:
            figures.add_row(*row)
        console.say(title, "bold")
        console.show(figures)
        console.say("")
    return 0


# Timing things fairly on a machine whose speed drifts


class Measurements(NamedTuple):
    title: str
    headings: list[str]
    rows: list[list[str]]


def against_the_first(title: str, times: Mapping[str, float]) -> Measurements:
    baseline, *_ = times.values()
    rows = [[name, f"{t:.2f}", f"{t / baseline:.2f}"] for name, t in times.items()]
    return Measurements(title, ["task", "seconds", "ratio"], rows)


def medians(tasks: Collection[Callable[[], object]], rounds: int) -> list[float]:
    """Time each task. The tasks alternate, after one round that warms the caches."""
    _, *timed = [[seconds(task) for task in tasks] for _ in range(1 + rounds)]
    return [statistics.median(samples) for samples in zip(*timed, strict=True)]


def seconds(task: Callable[[], object]) -> float:
    began = time.perf_counter()
    task()
    return time.perf_counter() - began


def run_quietly(argv: Sequence[str], typed: bytes = b"") -> None:
    subprocess.run(argv, input=typed, stdout=subprocess.PIPE, check=True)


def peak_megabytes(
    argv: Sequence[str], typed: bytes = b"", interval: float = 0.001
) -> float:
    """The largest resident size seen in the process or one of its direct children."""
    peak = 0
    with psutil.Popen(
        argv, stdin=subprocess.PIPE, stdout=subprocess.DEVNULL
    ) as process:
        process.stdin.write(typed)
        process.stdin.close()
        while process.poll() is None:
            with suppress(psutil.Error):
                family = [process, *process.children()]
                peak = max(peak, *(p.memory_info().rss for p in family))
            time.sleep(interval)
    if process.returncode:
        raise subprocess.CalledProcessError(process.returncode, argv)
    return peak / 1e6


# The variants

BARE_PYTHON = partial(run_quietly, [sys.executable, "-c", "pass"])
BUNDLED = VARIANTS / "words.txt"
WHOLE_GAME = "".join(f"{letter}\n" for letter in ascii_lowercase).encode()
GAMES = ["gallows", "banner"]
SIZES = [165_868, 663_473]  # a quarter of Debian's wamerican-insane, and all of it
TURNS, LETTERS = 3_000, 25_000
Game = tuple[Path, bytes]  # a word list, and all that is typed


def command(name: str, game: str, words: Path) -> list[str]:
    options = ["--game", game, "--words", str(words), "--seed", "1"]
    return [sys.executable, str(variants()[name]), *options]


def over_bare_python(commands: list[list[str]], rounds: int) -> list[float]:
    tasks = [partial(run_quietly, argv, WHOLE_GAME) for argv in commands]
    bare, *times = medians([BARE_PYTHON, *tasks], rounds)
    return [time / bare for time in times]


def start_up_ratios() -> dict[str, float]:
    commands = [command(name, "gallows", BUNDLED) for name in variants()]
    return dict(zip(variants(), over_bare_python(commands, rounds=5), strict=True))


@contextmanager
def word_lists(source: Path | None, *sizes: int) -> Iterator[list[Path]]:
    """Lists of these many words, drawn evenly from the source."""
    lines = read_text(source or BUNDLED).splitlines()
    words = [line for line in lines if line and not line.startswith("#")]
    if not words:
        raise UsageError(f"{source} has no words")
    with tempfile.TemporaryDirectory() as folder:
        paths = [Path(folder, f"{size}.txt") for size in sizes]
        for path, size in zip(paths, sizes, strict=True):
            drawn = (words[n * len(words) // size] for n in range(size))
            path.write_text("\n".join(drawn), encoding="utf-8")
        yield paths


def measure_variants(source: Path | None) -> Measurements:
    with word_lists(source, 100_000) as [large]:
        lists = {"bundled": BUNDLED, "100k": large}
        cases, rows = list(product(lists, GAMES)), []
        for name in variants():
            commands = [command(name, game, lists[size]) for size, game in cases]
            ratios = over_bare_python(commands, rounds=9)
            rows.append([name, *(f"{ratio:.1f}" for ratio in ratios)])
    headings = ["variant", *(f"{size} {game}" for size, game in cases)]
    return Measurements("A whole game over `python -c pass` (aim: 6)", headings, rows)


def measure_lists(source: Path | None) -> Measurements:
    rows = []
    with word_lists(source, *SIZES) as lists:
        games: dict[str, list[Game]] = {"words": [], "turns": [], "letters": []}
        for scale, words in zip((1, 4), lists, strict=True):
            long_word = words.with_stem(f"long-{scale}")
            long_word.write_text("abcde" * (LETTERS * scale // 5), encoding="utf-8")
            games["words"].append((words, WHOLE_GAME))
            games["turns"].append((BUNDLED, b"e" * TURNS * scale + WHOLE_GAME))
            games["letters"].append((long_word, WHOLE_GAME))
        for name in variants():
            memory = peak_megabytes(command(name, "banner", lists[-1]), WHOLE_GAME)
            ratios = (f"{growth(name, pair):.1f}" for pair in games.values())
            rows.append([name, *ratios, f"{memory:.0f}"])
    return Measurements(
        "How banner's time grows with 4 times the input (aim: 4 or less, and 150 MB)",
        ["variant", *games, "MB"],
        rows,
    )


def growth(name: str, pair: list[Game]) -> float:
    banner = partial(command, name, "banner")
    tasks = [partial(run_quietly, banner(words), typed) for words, typed in pair]
    small, large = medians(tasks, rounds=3)
    return large / small


# One game

GAMES_A_ROUND = 10


def measure_driver() -> Measurements:
    if best_runner().pipes:
        raise UsageError("the part driver needs a system with pseudo-terminals")
    program = Program.from_file("procedural")
    game = scenario_files.find(scenario_files.load(), "loss")
    with prepared(program, game) as place, Workers(1) as workers:

        def on_harness() -> None:
            results = workers.map(
                partial(judge, program, TerminalRunner()), [game] * GAMES_A_ROUND
            )
            assert all(result.outcome == "passed" for result in results)

        def repeated(play: Callable[[], object]) -> Callable[[], object]:
            return lambda: [play() for _ in range(GAMES_A_ROUND)]

        tasks = {
            "bare pipe": repeated(partial(bare_pipe, place)),
            "harness, on a pty": on_harness,
            "pexpect alone, no delays": repeated(partial(plain_pexpect, place, False)),
        }
        rounds = medians(tasks.values(), rounds=15)
        times = {name: t / GAMES_A_ROUND for name, t in zip(tasks, rounds, strict=True)}
        with_delays = partial(plain_pexpect, place, True)
        [times["pexpect's defaults"]] = medians([with_delays], rounds=3)
    in_process = partial(judge, program, InProcessRunner(), game)
    [times["harness, in-process"]] = medians([in_process], rounds=15)
    bare = times["bare pipe"]
    return Measurements(
        f"One game of {len(game.inputs)} guesses, one job (aim: 1.2 times a bare pipe)",
        ["driver", "ms", "ratio"],
        [[name, f"{t * 1000:.1f}", f"{t / bare:.2f}"] for name, t in times.items()],
    )


def bare_pipe(place: Surroundings) -> None:
    subprocess.run(
        place.argv,
        input=place.scenario.input_bytes,
        stdout=subprocess.PIPE,
        cwd=place.folder,
        env=place.environment,
        check=place.scenario.status == 0,  # an unfinished game exits with 1
    )


def plain_pexpect(place: Surroundings, has_delays: bool) -> None:
    """Play the game with pexpect alone, and judge nothing."""
    executable, *arguments = place.argv
    with pexpect.spawn(
        executable, arguments, cwd=str(place.folder), env=place.environment
    ) as child:
        if not has_delays:
            child.delaybeforesend = child.delayafterread = None
            child.ptyproc.delayafterclose = 0  # type: ignore[attr-defined]
        for typed in place.scenario.inputs:
            child.expect_exact(":")
            child.send(to_bytes(typed))
        child.expect(pexpect.EOF)


# A whole check. This part runs on Windows too.

WORKSHOP_STAGE = "lines"  # where the workshop ends


def measure_check() -> Measurements:
    program = Program.from_file("procedural")
    scenarios = scenario_files.load(through=WORKSHOP_STAGE)
    argv = [*HANGMAN, "check", program.name, "--stage", WORKSHOP_STAGE]
    with ExitStack() as stack:
        places = [stack.enter_context(prepared(program, s)) for s in scenarios]

        def bare_games() -> None:
            for place in places:
                bare_pipe(place)

        tasks: dict[str, Callable[[], None]] = {
            "the bare games": bare_games,
            "check --jobs 1": partial(run_quietly, [*argv, "--jobs", "1"]),
            "check": partial(run_quietly, argv),
        }
        times = dict(zip(tasks, medians(tasks.values(), rounds=5), strict=True))
    return against_the_first(
        f"{len(scenarios)} games, up to the stage {WORKSHOP_STAGE} (aim: 2 times the bare games)",
        times,
    )


# How many mutants of the solution the scenarios kill


def measure_mutants() -> Measurements:
    from ..teaching.mutants import SLIPS, mutants
    from ..teaching.solutions import solved_before

    source = solved_before(None)
    tree, lines = ast.parse(source), source.split("\n")
    every = {m.source: m for e in SLIPS for m in mutants(tree, e, range(len(lines)))}
    with Workers(core_count()) as workers:
        survive = list(workers.map(survives, every))
    right = ast.unparse(tree).split("\n")
    rows = []
    for mutant in sorted(compress(every.values(), survive)):
        edit = (d for d in ndiff(right, mutant.source.split("\n")) if d[0] in "+-")
        rows.append([str(mutant.line), "\n".join(edit)])
    return Measurements(
        f"{len(every) - len(rows)} of {len(every)} mutants of the solution were killed "
        "(aim: all that change its behaviour). These survived:",
        ["line", "edit"],
        rows,
    )


def survives(source: str) -> bool:
    """A game in this process is far quicker, so those come first."""
    scenarios = scenario_files.load(through=USUAL_LAST_STAGE)
    with tempfile.TemporaryDirectory() as folder:
        (file := Path(folder, "mutant.py")).write_text(source, encoding="utf-8")
        program = Program.sealed(file.name, file)
        for runner in InProcessRunner(exact=True), replace(best_runner(), exact=True):
            if check(program, scenarios, runner, one_by_one).failures:
                return False
    return True


# Grading a class

HANGING = [
    "while True: pass",
    "import time\ntime.sleep(600)",
    "import sys\nsys.stdin.read()",
]
BROKEN = [b"", b"def broken(:", "print('é')".encode("latin-1"), b"1 / 0"]


def class_of_thirty() -> list[bytes]:
    from ..teaching.solutions import all_bugs, solved_before

    correct = [solved_before(None)] * 7
    unfinished = [solved_before(stage) for stage in stages_through(WORKSHOP_STAGE)] * 2
    buggy = [bug.program() for bug in all_bugs()[4:20:2]]
    sources = [*HANGING, *correct, *unfinished, *buggy]
    return [source.encode() for source in sources] + BROKEN


def measure_grading(sources: list[bytes], factor: int) -> Measurements:
    from ..teaching.solutions import solved_before

    few, many = len(sources), len(sources) * factor
    with tempfile.TemporaryDirectory() as scratch:
        small, large = Path(scratch, "small"), Path(scratch, "large")
        write_class(small, sources)
        write_class(large, sources * factor)
        runs = {f"{few}": grade(small), f"{many}": grade(large)}
        # Change one file into a correct program, which plays every scenario.
        (large / "class" / "learner0.py").write_text(solved_before(None), "utf-8")
        runs[f"{many}, one changed"] = grade(large)
    rows, above = [], runs[f"{few}"][0]
    for name, (taken, peak) in runs.items():
        rows.append([name, f"{taken:.1f}", f"{taken / above:.3g}", f"{peak:.0f}"])
        above = taken
    return Measurements(
        f"Grading a mixed class up to the stage {WORKSHOP_STAGE}, a tenth of it hanging "
        "(aims: ratios of at most 11 and 0.05, in flat memory)",
        ["submissions", "seconds", "ratio to the row above", "MB"],
        rows,
    )


def write_class(course: Path, sources: list[bytes]) -> None:
    """Each file has a name of its own, so none can use another's result."""
    (course / "class").mkdir(parents=True)
    for number, source in enumerate(sources):
        (course / "class" / f"learner{number}.py").write_bytes(source)


def grade(course: Path) -> tuple[float, float]:
    paths = {"csv": "class.csv", "html": "class.html", "results": "results"}
    options = [f"--{option}={course / name}" for option, name in paths.items()]
    began = time.perf_counter()
    argv = [*HANGMAN, "grade", str(course / "class"), *options]
    argv += ["--stage", WORKSHOP_STAGE]
    peak = peak_megabytes(argv, interval=0.2)
    return time.perf_counter() - began, peak
