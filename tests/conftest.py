import json
import os
import shutil
import signal
import subprocess
import tempfile
from pathlib import Path
from typing import NamedTuple

import pytest
from hypothesis import settings

from harness.cli import main
from harness.core.runners.workers import Workers, core_count
from harness.teaching import trial
from support.folding import keep

settings.register_profile("seeded", derandomize=True, database=None, deadline=None)
settings.load_profile("seeded")
# A shell's background job ignores Ctrl-C, and so would every process that a test starts.
signal.signal(signal.SIGINT, signal.default_int_handler)


def pytest_xdist_auto_num_workers():
    """One more than the cores, because some tests only wait for a time-out."""
    return min(core_count() + 1, 8)


def pytest_configure(config):
    """A bubblewrap that cannot work here would stop `grade`, so take it off the PATH."""
    probe = "bwrap --unshare-all --ro-bind / / --dev /dev --proc /proc true"
    if not shutil.which("bwrap") or not subprocess.call(probe.split()):
        return
    folders = os.get_exec_path()
    for place, folder in enumerate(folders):
        if shutil.which("bwrap", path=folder):
            links = tempfile.TemporaryDirectory()
            config.add_cleanup(links.cleanup)
            for name in set(os.listdir(folder)) - {"bwrap"}:
                Path(links.name, name).symlink_to(Path(folder, name).absolute())
            folders[place] = links.name
    os.environ["PATH"] = os.pathsep.join(folders)


class Run(NamedTuple):
    status: int
    out: str
    err: str


@pytest.fixture(autouse=True)
def in_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    keep("")  # a list that an earlier test read may have named letters
    for name in "FORCE_COLOR", "NO_COLOR", "TTY_COMPATIBLE":
        monkeypatch.delenv(name, raising=False)


@pytest.fixture(autouse=True)
def no_trial(monkeypatch):
    """A trial takes seconds, so only the tests that override this fixture run one."""
    monkeypatch.setattr(trial, "finding_for", lambda *_: trial.Finding())


@pytest.fixture
def write():
    def write_file(name, content):
        path = Path(name)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return name

    return write_file


@pytest.fixture
def failing_bubblewrap(write, monkeypatch):
    script = (
        "#!/bin/sh\necho 'bwrap: setting up uid map: Permission denied' >&2\nexit 1"
    )
    os.chmod(write("bin/bwrap", script), 0o755)
    monkeypatch.setenv("PATH", os.path.abspath("bin"), prepend=os.pathsep)


@pytest.fixture
def hangman(capsys):
    def run(*arguments):
        try:
            status = main([str(argument) for argument in arguments])
        except SystemExit as exit:
            status = exit.code
        return Run(status, *capsys.readouterr())

    return run


@pytest.fixture
def first_failure(hangman):
    """The first failed scenario of `hangman check`, as JSON with its failure's fields."""

    def find(*arguments):
        [program] = json.loads(hangman("check", *arguments, "--json").out)["programs"]
        return next(
            (s | s["failure"] for s in program["scenarios"] if s["failure"]), None
        )

    return find


@pytest.fixture
def workers():
    with Workers(1) as started:
        yield started


@pytest.fixture(scope="module")
def browser():
    chromium = shutil.which("chromium") or shutil.which("chromium-browser")
    if not chromium:
        pytest.skip(
            "Chromium is not installed, so the pages are not tested in a browser"
        )
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium)


@pytest.fixture
def visit(browser):
    """Open a file with the network off, and fail on any script error or request."""
    context = browser.new_context(offline=True, viewport={"width": 1400, "height": 800})
    problems = []

    def open_page(path):
        address = Path(path).absolute().as_uri()
        page = context.new_page()
        page.on("pageerror", problems.append)
        page.on(
            "request",
            lambda request: request.url == address or problems.append(request),
        )
        page.goto(address)
        return page

    yield open_page
    context.close()
    assert problems == []
