"""Stand-ins for the streams, clock and modules that a separate process would own.

They are installed for one in-process game. The program's modules are compiled so that
they count their steps. `sys.settrace` would not do, because Python drops a trace
function once it raises, and a bare `except:` would then keep the loop running for ever.
"""

import ast
import asyncio
import atexit
import builtins
import gc
import io
import math
import os
import signal
import sys
import time
import warnings
from collections.abc import Callable, Coroutine, Iterator
from contextlib import ExitStack, chdir, contextmanager
from functools import lru_cache, partial
from importlib.machinery import FileFinder, SourceFileLoader
from importlib.util import decode_source
from pathlib import Path
from types import CodeType
from typing import Any

from .. import versions
from ..python_files import imports_in
from ..runner import State
from ..scenario import CLEAR
from .player import STDERR, STDIN, STDOUT, Player

# If our streams had the real numbers 0 and 1, `input` would use the user's terminal.
FIRST_DESCRIPTOR = 1_000_000
STREAMS = {n + base: n for n in range(3) for base in (0, FIRST_DESCRIPTOR)}
# What a shell on Linux prints for the commands that beginners clear the screen with.
SHELL = {"clear": (STDOUT, CLEAR), "cls": (STDERR, "sh: 1: cls: not found\n")}


class Pipe(io.RawIOBase):
    def __init__(self, system: "System", stream: int) -> None:
        self.system, self.stream = system, stream

    def fileno(self) -> int:
        return FIRST_DESCRIPTOR + self.stream

    def isatty(self) -> bool:
        return self.stream in self.system.player.ttys

    def readable(self) -> bool:
        return self.stream == STDIN

    def writable(self) -> bool:
        return self.stream != STDIN

    def readinto(self, buffer: Any) -> int:
        data = self.system.player.read(len(buffer))
        buffer[: len(data)] = data
        return len(data)

    def write(self, data: Any) -> int:
        return self.system.write(self.stream, data)


class Loop(asyncio.BaseEventLoop):
    """An event loop with no sockets, no threads and no real waiting."""

    def __init__(self, player: Player) -> None:
        super().__init__()
        self.player, self.now = player, 0.0
        self._selector = self

    def time(self) -> float:
        return self.now

    def select(self, timeout: float | None) -> list[object]:
        seconds = math.inf if timeout is None else timeout
        self.player.step()
        self.player.sleep(seconds)
        self.now += seconds
        return []

    def run_in_executor(self, _: Any, function: Any, *arguments: Any) -> Any:  # type: ignore[override]
        async def call() -> Any:
            return function(*arguments)

        return self.create_task(call())

    def set_default_executor(self, _: object) -> None:
        pass

    def _process_events(self, _: object) -> None:
        pass

    def _write_to_self(self) -> None:
        pass


class System:
    def __init__(self, player: Player, argv: list[str]) -> None:
        self.player, self.argv = player, argv
        self.discarded: set[int] = set()
        self.at_exit: list[Callable[[], object]] = []
        self.opened: list[Any] = []

    def write(self, stream: int, data: Any) -> int:
        if stream in self.discarded or self.player.state:
            return len(data)
        return self.player.write(stream, bytes(data))

    def open(self, stream: int, mode: str = "r", *_: object, **options: Any) -> Any:
        buffered = io.BufferedReader if stream == STDIN else io.BufferedWriter
        file: Any = buffered(Pipe(self, stream))
        if "b" not in mode:
            encoding = options.get("encoding") or "utf-8"
            file = io.TextIOWrapper(
                file, encoding, options.get("errors"), options.get("newline") or "\n"
            )
            file.reconfigure(line_buffering=self.player.as_on_terminal)
        self.opened.append(file)
        return file

    def register(self, function: Any, *arguments: Any, **options: Any) -> Any:
        self.at_exit.append(partial(function, *arguments, **options))
        return function

    def run_coroutine(self, main: Coroutine[Any, Any, Any], **_: object) -> Any:
        outer = asyncio._get_running_loop()  # in a browser, one is always running
        asyncio._set_running_loop(None)
        try:
            with asyncio.Runner(loop_factory=partial(Loop, self.player)) as runner:
                return runner.run(main)
        finally:
            asyncio._set_running_loop(outer)

    def replacements(self) -> dict[Any, dict[str, object]]:
        player, real_dup2, real_system = self.player, os.dup2, os.system
        stderr = self.open(STDERR, errors="backslashreplace")
        stderr.reconfigure(line_buffering=True)

        def dup2(source: int, target: int, inheritable: bool = True) -> int:
            if target not in STREAMS:
                return real_dup2(source, target, inheritable)
            self.discarded.add(STREAMS[target])
            return target

        def system(command: str) -> int:
            if command not in SHELL:
                return real_system(command)
            stream, text = SHELL[command]
            self.write(stream, text.encode())
            return 0

        return {
            asyncio: {"run": self.run_coroutine},
            atexit: {"register": self.register},
            builtins: {STEP: player.step, "open": on_streams(open, self.open)},
            os: {
                "_exit": partial(player.stop, State.EXITED),
                "abort": partial(player.stop, State.EXITED, -signal.SIGABRT),
                "dup2": dup2,
                "environ": dict(os.environ),
                "fdopen": on_streams(os.fdopen, self.open),
                "isatty": on_streams(os.isatty, lambda stream: stream in player.ttys),
                "read": on_streams(os.read, lambda _, size: player.read(size)),
                "system": system,
                "write": on_streams(os.write, self.write),
            },
            signal: {"signal": lambda *_: signal.SIG_DFL},
            sys: {
                "argv": self.argv,
                "excepthook": sys.__excepthook__,
                "unraisablehook": sys.__unraisablehook__,
                "stdin": self.open(STDIN, errors="surrogateescape"),
                "stdout": self.open(STDOUT, errors="surrogateescape"),
                "stderr": stderr,
            },
            time: {"sleep": player.sleep},
        }

    @contextmanager
    def installed(self, folder: Path) -> Iterator[None]:
        with ExitStack() as stack:
            # The files refer to this object. A later gc.freeze would keep that cycle alive.
            stack.callback(self.opened.clear)
            stack.enter_context(chdir(folder))
            stack.callback(sys.setrecursionlimit, sys.getrecursionlimit())
            for module, names in self.replacements().items():
                stack.enter_context(replaced(module, names))
            # Collect the program's garbage, so that no finaliser prints in the next game.
            gc.freeze()
            stack.callback(gc.unfreeze)
            stack.callback(gc.collect)
            stack.enter_context(own_modules(Path(self.argv[0]).parent))
            yield


def on_streams(real: Callable[..., Any], ours: Callable[..., Any]) -> Any:
    def choose(file: object, *arguments: Any, **options: Any) -> Any:
        if isinstance(file, int) and file in STREAMS:
            return ours(STREAMS[file], *arguments, **options)
        return real(file, *arguments, **options)

    return choose


@contextmanager
def replaced(module: object, names: dict[str, object]) -> Iterator[None]:
    values = vars(module)
    before = {name: values[name] for name in names if name in values}
    values.update(names)
    try:
        yield
    finally:
        for name in names.keys() - before.keys():
            del values[name]
        values.update(before)


@contextmanager
def own_modules(home: Path) -> Iterator[None]:
    """Load the modules in the program's folder afresh, hiding any of the same name."""
    local = {"__main__"} | {
        path.stem
        for path in home.iterdir()
        if path.suffix == ".py"
        or os.path.isfile(path / "__init__.py")
        or (path.is_dir() and path.name not in sys.modules)
    }

    def take_out() -> dict[str, Any]:
        names = [name for name in sys.modules if name.partition(".")[0] in local]
        return {name: sys.modules.pop(name) for name in names}

    def finder(folder: str) -> FileFinder:
        if not Path(folder).is_relative_to(home) or folder in outer_path:
            raise ImportError
        return FileFinder(folder, (StepCountingLoader, [".py"]))

    outer_path = set(sys.path) - {str(home)}
    cache = sys.path_importer_cache
    paths = {
        "path": [str(home), *sys.path],
        "path_hooks": [finder, *sys.path_hooks],
        "path_importer_cache": {f: cache[f] for f in outer_path if f in cache},
    }
    hidden = take_out()
    try:
        with replaced(sys, paths):
            yield
    finally:
        take_out()
        sys.modules.update(hidden)


STEP = "__step__"  # a built-in function, which returns True or stops the program


class StepCountingLoader(SourceFileLoader):
    def get_code(self, fullname: str) -> CodeType:
        code, warned = with_step_counting(self.get_data(self.path), self.path)
        for warning in filter(versions.is_printed, warned):
            where = warning.category, warning.filename, warning.lineno
            sys.stderr.write(warnings.formatwarning(warning.message, *where))
        return code


@lru_cache(maxsize=64)
def with_step_counting(source: bytes, path: str) -> tuple[CodeType, list[Any]]:
    """Compile with a call of STEP atop every loop and function, and keep the warnings."""
    with warnings.catch_warnings(record=True, action="always") as warned:
        # ast.parse would add its own frame to the traceback of a syntax error.
        tree = compile(source, path, "exec", ast.PyCF_ONLY_AST)
        assert isinstance(tree, ast.Module)
        versions.refuse_newer_syntax(decode_source(source), path)
        for node in list(ast.walk(tree)):
            add_step(node)
        names = (name for _, name in imports_in(tree))
        if (
            versions.imitated < 14 <= versions.OWN
            and "__future__.annotations" not in names
        ):
            versions.EagerAnnotations().visit(tree)
        return compile(tree, path, "exec"), warned


def add_step(node: ast.AST) -> None:
    match node:
        case ast.While() | ast.For() | ast.AsyncFor():
            node.body.insert(0, at(node.body[0], ast.Expr(step_call())))
        case ast.FunctionDef() | ast.AsyncFunctionDef():
            place = int(ast.get_docstring(node) is not None)
            node.body.insert(place, at(node.body[0], ast.Expr(step_call())))
        case ast.Lambda():
            node.body = at(node.body, ast.BoolOp(ast.And(), [step_call(), node.body]))
        case ast.comprehension():
            node.ifs.insert(0, at(node.iter, step_call()))


def step_call() -> ast.Call:
    return ast.Call(ast.Name(STEP, ast.Load()), [], [])


def at(old: ast.AST, new: Any) -> Any:
    return ast.fix_missing_locations(ast.copy_location(new, old))
