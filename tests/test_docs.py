import contextlib
import io
import re
from functools import reduce

import pytest
from typer.main import get_command

import dewe_core as dewe
from dewe_core import paths
from dewe_core.cli import app

PAGES = [paths.APP_ROOT / "README.md", *(paths.APP_ROOT / "docs").glob("*.md")]
CHANGELOG = paths.APP_ROOT / "CHANGELOG.md"
FILE_ENDINGS = set("bin bz2 csv dz gz index json jsonl md npy npz pbtxt php sqlite toml tsv txt zip".split())
HOSTS = {"en.wikipedia.org"}


def printed_by_example(page):
    (code,) = re.findall(r"```python\n(.*?)```", page.read_text("utf-8"), re.DOTALL)
    with contextlib.redirect_stdout(io.StringIO()) as printed:
        exec(code, {})
    return printed.getvalue()


def dotted_names(page):
    """Those in inline code. Commands and examples are checked by running them, and old names need not exist."""
    text = re.sub(r"```.*?```", "", page.read_text("utf-8"), flags=re.DOTALL)
    if page == CHANGELOG:
        text = re.sub(r"(?m)^\|[^|]*", "", text)
    code = " ".join(re.findall(r"`([^`\n]+)`", text))
    names = re.findall(r"(?<![\w./-])[A-Za-z_]\w*(?:\.[A-Za-z_]\w*)+", code)
    return {name for name in names if name.rpartition(".")[2] not in FILE_ENDINGS} - HOSTS


def test_the_readmes_example_finds_the_elephant():
    assert "elephant" in printed_by_example(PAGES[0]).splitlines()[1]


def test_the_courses_example_finds_the_odd_one_out():
    assert re.search(r"^0 +volcano", printed_by_example(paths.APP_ROOT / "docs" / "course.md"), re.MULTILINE)


@pytest.mark.parametrize("page", [*PAGES, CHANGELOG], ids=lambda page: page.name)
def test_dotted_names_exist(page, primer, primer_space):
    roots = {"dewe": dewe, "dewe_core": dewe, "corpus": primer, "provenance": primer_space.provenance}
    roots |= {"Space": primer_space, "space": primer_space}
    files = {file.name for folder in ("dewe_core", "benchmarks") for file in (paths.APP_ROOT / folder).rglob("*.py")}
    for name in dotted_names(page) - files - {"app.py"}:
        root, *attributes = name.split(".")
        assert root in roots, f"{name} is neither a public name nor a file."
        assert root not in ("dewe", "dewe_core") or attributes[0] in dewe.__all__, f"{name} is not public."
        reduce(getattr, attributes, roots[root])


def test_every_public_name_resolves():
    assert [name for name in dewe.__all__ if not hasattr(dewe, name)] == []


def test_links_and_named_files_exist():
    for page in PAGES:
        text = page.read_text("utf-8")
        for link in re.findall(r"\]\((?!http)([\w./-]+)", re.sub(r"`[^`\n]*`", "", text)):
            assert (page.parent / link).exists(), (page.name, link)
        for file in re.findall(r"[\w/]+/\w+\.py\b", text):
            assert (paths.APP_ROOT / file).exists() or (paths.APP_ROOT / "dewe_core" / file).exists(), (page.name, file)


def test_commands_and_their_options_exist():
    for page in PAGES:
        for line in re.findall(r"(?:^|`)dewe ([a-z][^`#\n]*)", page.read_text("utf-8"), re.MULTILINE):
            command, words = get_command(app), line.split()
            while hasattr(command, "commands") and words:
                command = command.commands[words.pop(0)]
            options = {"--help"} | {name for each in command.params for name in each.opts + each.secondary_opts}
            assert set(re.findall(r"--[a-z-]+", line)) <= options, (page.name, line)
