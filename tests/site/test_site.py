"""`hangman site` and `hangman serve`: what they write, refuse, fetch and listen on."""

import errno
import json
import os
import re
import shutil
import signal
import socket
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path
from threading import Thread
from urllib.request import ProxyHandler, build_opener

import psutil
import pytest

from harness.site import folder, libraries, pages
from harness.site.server import THIS_MACHINE, Files, open_server

needs_posix = pytest.mark.skipif(os.name != "posix", reason="needs signals and links")


@pytest.fixture
def quickly(monkeypatch):
    """Leave out the slow parts of a site, where only its place in a folder matters."""
    monkeypatch.setattr(pages, "page_data", dict)
    monkeypatch.setattr(pages, "write_bundle", lambda *_: None)
    monkeypatch.setattr(pages.lessons, "pages", lambda *_: {})


@pytest.fixture
def npm(monkeypatch, tmp_path):
    """An empty cache, and an npm that counts its runs and writes empty packages."""
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    monkeypatch.setattr(shutil, "which", lambda name: name)
    runs = []

    def install(command, cwd, **_):
        runs.append(json.loads(Path(cwd, "package.json").read_bytes())["dependencies"])
        for name in runs[-1]:
            for file in ["package.json", *libraries.files_of(name)]:
                path = Path(cwd, "node_modules", name, file)
                path.parent.mkdir(parents=True, exist_ok=True)
                path.touch()
        return subprocess.CompletedProcess(command, 0)

    monkeypatch.setattr(subprocess, "run", install)
    return runs


def contents():
    return {path: path.read_bytes() for path in Path().rglob("*") if path.is_file()}


def said(text):
    return " ".join(text.split())


def imports_of(site):
    page = Path(site, "index.html").read_text(encoding="utf-8")
    return json.loads(re.search('"importmap">(.*?)</script>', page)[1])["imports"]


def test_a_site_replaces_an_earlier_one_and_leaves_its_neighbours(
    hangman, quickly, npm, write
):
    write("www/notes.txt", "precious")
    assert hangman("site", "www").status == 0
    write("www/playground/.DS_Store", "")
    assert hangman("site", "www", "--cdn").status == 0
    assert sorted(os.listdir("www")) == ["index.html", "notes.txt", "playground"]
    assert Path("www/notes.txt").read_text() == "precious"
    assert not Path("www/playground/libraries").exists()


@pytest.mark.parametrize(
    ("own", "after_a_site", "named"),
    [
        ("www", False, "www is not a folder"),
        ("www/index.html", False, "index.html is not from an earlier site"),
        ("www/index.html", True, "index.html is not from an earlier site"),
        ("www/playground", False, "playground is not from an earlier site"),
        ("www/playground/swing.jpg", False, "playground is not from an earlier site"),
        ("www/playground/scripts/mine.js", True, "mine.js is not from an earlier site"),
    ],
)
def test_nothing_of_the_users_is_overwritten(
    hangman, quickly, write, own, after_a_site, named
):
    if after_a_site:
        hangman("site", "www", "--cdn")
    write(own, "precious")
    before = contents()
    run = hangman("site", "www", "--cdn")
    assert (run.status, contents()) == (2, before)
    assert named in run.err


@needs_posix
def test_a_link_to_nowhere_is_not_written_through(hangman, quickly):
    Path("www").mkdir()
    Path("www/index.html").symlink_to("../elsewhere.html")
    assert hangman("site", "www", "--cdn").status == 2
    assert contents() == {}


def test_an_interrupted_build_leaves_the_earlier_site(hangman, quickly, monkeypatch):
    def interrupt(*_):
        raise KeyboardInterrupt

    hangman("site", "www", "--cdn")
    before = contents()
    monkeypatch.setattr(pages, "write_bundle", interrupt)
    assert (hangman("site", "www", "--cdn").status, contents()) == (130, before)


@pytest.mark.parametrize("is_first", [True, False])
def test_a_kill_during_the_build_would_find_nothing_new_to_publish(
    hangman, quickly, monkeypatch, is_first
):
    if not is_first:
        hangman("site", "www", "--cdn")
    before, during = set(Path().rglob("*")), []
    monkeypatch.setattr(
        pages, "write_bundle", lambda *_: during.append(set(Path().rglob("*")))
    )
    assert hangman("site", "www", "--cdn").status == 0
    assert during == [before]


def full_disk(*_):
    raise OSError(errno.ENOSPC, "No space left on device")


@pytest.fixture
def another_disk(monkeypatch):
    """The working folder is on a disk of its own."""
    rename = Path.rename

    def within_a_disk(source, target):
        if len({p.absolute().is_relative_to(Path.cwd()) for p in (source, target)}) > 1:
            raise OSError(errno.EXDEV, "Invalid cross-device link")
        return rename(source, target)

    monkeypatch.setattr(Path, "rename", within_a_disk)


@pytest.mark.parametrize("step", [(pages, "write_bundle"), (folder, "copy_file")])
def test_a_full_disk_leaves_the_earlier_site_and_allows_a_retry(
    hangman, quickly, another_disk, monkeypatch, step
):
    hangman("site", "www", "--cdn")
    before = contents()
    with monkeypatch.context() as patch:
        patch.setattr(*step, full_disk)
        run = hangman("site", "www", "--cdn")
    assert (run.status, contents()) == (2, before)
    assert "cannot write www: No space left on device" in run.err
    assert (hangman("site", "www", "--cdn").status, contents()) == (0, before)


def test_a_copy_that_was_killed_on_its_way_to_another_disk_is_cleared(
    hangman, quickly, another_disk, write
):
    write(f"www/{folder.LANDING}/playground/stale.js", "")
    assert hangman("site", "www", "--cdn").status == 0
    assert sorted(os.listdir("www")) == ["index.html", "playground"]
    assert not Path("www/playground/stale.js").exists()


@pytest.mark.parametrize(
    "request_text",
    [
        "GET /%00 HTTP/1.1",
        "GET /%ed%a0%80 HTTP/1.1",
        "GET /../secret HTTP/1.1",
        f"GET /{'a' * 5000} HTTP/1.1",
        "GET / HTTP/1.1\r\nContent-Type: multipart/x; boundary*=\0'x'%ff",
        "POST / HTTP/1.1",
        "nonsense",
    ],
    ids=lambda text: repr(text[:20]),
)
def test_an_odd_request_gets_an_error_page_and_no_traceback(request_text, capfd):
    with (
        open_server(Path(), 0) as server,
        socket.create_connection(server.server_address) as client,
    ):
        client.sendall(f"{request_text}\r\n\r\n".encode())
        server.handle_request()
        with client.makefile("rb") as answer:
            assert b"<h1>Error response</h1>" in answer.read()
    assert capfd.readouterr().err == ""


def test_npm_is_asked_once_and_again_only_for_a_damaged_copy(hangman, quickly, npm):
    for name in "one", "two":
        assert "it needs no internet" in said(hangman("site", name).out)
    assert npm == [libraries.PINS]
    assert all(Path("two", file).exists() for file in imports_of("two").values())
    next(libraries.cache_folder().rglob("*.wasm")).unlink()
    hangman("site", "three")
    assert len(npm) == 2
    assert list(Path("three").rglob("*.wasm"))


def test_without_npm_the_same_versions_come_from_the_cdn(
    hangman, quickly, npm, monkeypatch
):
    monkeypatch.setattr(shutil, "which", lambda _: None)
    out = said(hangman("site", "www").out)
    assert "There is no npm here" in out
    assert "cdn.jsdelivr.net: its readers need the internet" in out
    for name, version in libraries.PINS.items():
        assert re.fullmatch(r"[\d.]+", version)
        assert imports_of("www")[name].startswith(f"{libraries.CDN}{name}@{version}/")


def test_a_failed_npm_is_quoted_and_writes_nothing(hangman, npm, monkeypatch):
    failed = subprocess.CompletedProcess([], 1, stderr="npm error code ENOTFOUND\n")
    monkeypatch.setattr(subprocess, "run", lambda *_, **__: failed)
    run = hangman("site", "www")
    assert (run.status, contents()) == (2, {})
    assert "(code ENOTFOUND). With --cdn" in run.err


def test_a_port_in_use_is_named(hangman):
    with open_server(Path(), 0) as taken:
        run = hangman("serve", "--port", taken.server_port)
    assert run.status == 2
    assert "it is in use; choose another with --port" in run.err


@pytest.mark.thorough
@needs_posix
@pytest.mark.parametrize(
    ("options", "listens_on", "stop", "status"),
    [
        ([], THIS_MACHINE, signal.SIGINT, 130),
        (["--room"], "0.0.0.0", signal.SIGTERM, 143),
    ],
)
def test_serve_listens_where_asked_and_leaves_nothing(
    tmp_path, options, listens_on, stop, status
):
    command = [sys.executable, "-m", "harness", "serve", "--cdn", "--port=0", *options]
    environment = {**os.environ, "TMPDIR": str(tmp_path), "PYTHONUNBUFFERED": ""}
    with psutil.Popen(
        command,
        stdout=subprocess.PIPE,
        text=True,
        env=environment,
    ) as run:
        try:
            opening = next(line for line in run.stdout if line.startswith("Open "))
            [listener] = run.net_connections()
            assert listener.laddr.ip == listens_on
            with build_opener(ProxyHandler({})).open(opening.split()[1]) as page:
                assert b"Hangman Styles" in page.read()
        finally:
            run.send_signal(stop)
        assert run.wait(120) == status
    assert os.listdir() == []


@pytest.mark.thorough
def test_the_packages_are_exactly_those_that_the_scripts_reach(host):
    def imported(text):
        found = re.findall(
            r"""(?m)^(?:import|export|}).* from ["']([^.].*)["']""", text
        )
        return set(found)

    cache = libraries.local_copy()
    scripts = (pages.HERE / "scripts").rglob("*.js")
    reached = ["pyodide", *imported("\n".join(s.read_text("utf-8") for s in scripts))]
    for name in reached:  # which grows
        module = cache / f"{name}@{libraries.PINS[name]}" / libraries.files_of(name)[0]
        reached += imported(module.read_text("utf-8")) - set(reached)
    assert set(reached) == set(libraries.PINS)


def plays_and_edits(page, address):
    page.goto(f"{address}#play?seed=1&guess=z")
    page.get_by_text("Z(9 guesses left)").wait_for()
    page.get_by_role("link", name="Build", exact=True).click()
    page.get_by_role("button", name="Start with").click()
    page.locator(".cm-content .tok-keyword").first.wait_for()
    return True


@contextmanager
def cdn_reader(browser, answer):
    """A page whose requests to the CDN are answered here. None leaves this machine."""
    with browser.new_context() as context:
        context.set_default_timeout(120_000)
        context.route(f"{libraries.CDN}**", answer)
        yield context.new_page()


@pytest.fixture(scope="module")
def cdn_site(host):
    return host("lean", "--cdn")


@pytest.mark.thorough
def test_the_cdn_site_runs_on_the_packages_as_npm_has_them(browser, cdn_site):
    cache, asked = libraries.local_copy(), set()

    def answer(route):
        asked.add(file := route.request.url.removeprefix(libraries.CDN))
        kind = "text/css" if file.endswith(".css") else "text/javascript"
        headers = {"Access-Control-Allow-Origin": "*", "Content-Type": kind}
        route.fulfill(body=(cache / file).read_bytes(), headers=headers)

    with cdn_reader(browser, answer) as page:
        assert plays_and_edits(page, cdn_site)
    assert f"pyodide@{libraries.PINS['pyodide']}/pyodide.asm.wasm" in asked


@pytest.mark.thorough
def test_without_the_cdn_the_page_says_why_and_can_be_read(browser, cdn_site):
    with cdn_reader(browser, lambda route: route.abort()) as page:
        page.goto(f"{cdn_site}#inside?turn=1")
        notice = page.get_by_text("Python did not load")
        assert "cdn.jsdelivr.net" in notice.text_content()
        assert "['E']" in page.locator(".state.a").text_content()


@pytest.mark.thorough
def test_a_host_needs_to_know_only_html_js_and_css(host, browser, hangman, monkeypatch):
    kinds = {".html": "text/html", ".js": "text/javascript", ".css": "text/css"}
    unknown = "application/octet-stream"
    monkeypatch.setattr(
        Files, "guess_type", lambda _, p: kinds.get(Path(p).suffix, unknown)
    )
    Path("year 9").mkdir()
    hangman("site", "year 9/für alle")
    with open_server(Path.cwd(), 0) as server, browser.new_page() as page:
        Thread(target=server.serve_forever, daemon=True).start()
        page.set_default_timeout(120_000)
        root = f"http://{THIS_MACHINE}:{server.server_port}"
        assert plays_and_edits(page, f"{root}/year 9/für alle/")
        server.shutdown()
