"""The audit hook that stops a golf entry at its first foul.

Python loads a copy of this file as `sitecustomize`, and then runs the entry as usual.
The entry may patch any module, so the hook calls only C functions that it took first.
"""

import _imp
import builtins
import os
import sys
from collections.abc import Callable
from functools import lru_cache, partial
from os import _exit, getcwd, sep
from sys import audit
from types import ModuleType

__builtins__ = dict(vars(builtins))  # type: ignore[assignment]

# Each is an audit event, or a C function that `audited` turns into one.
EVENTS = {
    "started a process": """os.exec os.fork os.forkpty os.posix_spawn os.spawn os.system
        os.startfile subprocess.Popen _posixsubprocess.fork_exec _winapi.CreateProcess""",
    "ran outside code": """_interpreters.create _xxsubinterpreters.create _tkinter.create
        cpython.PyInterpreterState_New ctypes.dlsym sqlite3.load_extension""",
    "used the network": "socket.bind socket.connect socket.sendto socket.sendmsg",
    "opened another file": """open import sqlite3.connect ctypes.dlopen _winapi.CreateFile
        _dbm.open _gdbm.open readline.read_history_file readline.read_init_file""",
    "changed a file": "os.chmod os.link os.remove os.rename os.symlink os.truncate",
    "tampered with the referee": """gc.get_objects gc.get_referents gc.get_referrers
        sys._current_frames _imp.create_builtin _imp.create_dynamic""",
}
FOULS = {event: deed for deed, events in EVENTS.items() for event in events.split()}
FOUL_FILE = os.path.join(os.path.dirname(__file__), "foul")
DEVICES = "stdin", "stdout", "stderr", "fd/0", "fd/1", "fd/2", "tty", "urandom"
FILES = {sys.argv[0], os.path.abspath("my-words.txt"), FOUL_FILE, ":memory:"}
FILES |= {os.devnull, *(f"/dev/{name}" for name in DEVICES)}
EXTENSIONS = [folder for folder in sys.path if folder.endswith(("lib-dynload", "DLLs"))]
LIBRARY = tuple(folder + sep for folder in [os.path.dirname(os.__file__), *EXTENSIONS])
WAYS_OUT = {"..", "site-packages", "dist-packages"}


def may_open(path: str) -> bool:
    if path in FILES or getcwd() + sep + path.removeprefix("./") in FILES:
        return True
    parts = path.lower().replace(sep, "/").split("/")
    return path.startswith(LIBRARY) and WAYS_OUT.isdisjoint(parts)


def watch(event: str, arguments: tuple[object, ...]) -> None:
    if not (deed := FOULS.get(event)):
        return
    target = arguments[1 if event == "import" else 0] if arguments else None
    text = target.decode(errors="replace") if type(target) is bytes else target
    path = text if type(text) is str else ""  # a subclass could lie
    is_harmless = target is None or type(target) is int or may_open(path)
    if deed != "opened another file" or not is_harmless:
        try:
            with open(FOUL_FILE, "wb") as file:
                file.write(f"{deed} ({event}) {path}".encode(errors="replace"))
        finally:
            _exit(1)  # the entry could catch an exception


def audited(create: Callable[..., ModuleType]) -> Callable[..., ModuleType]:
    @lru_cache(0)  # it caches nothing, but has no `__globals__` for the entry to change
    def create_audited(spec: object) -> ModuleType:
        module = create(spec)
        for name in list(vars(module)):
            if (event := f"{module.__name__.split('.')[-1]}.{name}") in FOULS:
                setattr(module, name, partial(audit, event))
        return module

    del create_audited.__wrapped__
    return create_audited


if __name__ == "sitecustomize":
    for maker in "create_builtin", "create_dynamic":  # they make every C module
        setattr(_imp, maker, audited(getattr(_imp, maker)))
    for name in list(sys.modules):  # a .pth file may have loaded an outside module
        if name.partition(".")[0] not in {"__main__", *sys.stdlib_module_names}:
            del sys.modules[name]
    sys.modules[__name__] = ModuleType(__name__)  # so that the entry cannot import this
    sys.addaudithook(watch)
