import contextlib
import io
import re

from typer.main import get_command

from dewe_core import paths
from dewe_core.cli import app

PAGES = [paths.APP_ROOT / "README.md", *(paths.APP_ROOT / "docs").glob("*.md")]


def test_the_readmes_example_finds_the_elephant():
    (code,) = re.findall(r"```python\n(.*?)```", PAGES[0].read_text("utf-8"), re.DOTALL)
    with contextlib.redirect_stdout(io.StringIO()) as printed:
        exec(code, {})
    assert "elephant" in printed.getvalue().splitlines()[1]


def test_links_and_named_files_exist():
    for page in PAGES:
        text = page.read_text("utf-8")
        for link in re.findall(r"\]\((?!http)([\w./-]+)", re.sub(r"`[^`\n]*`", "", text)):
            assert (page.parent / link).exists(), (page.name, link)
        for file in re.findall(r"[\w/]+/\w+\.py", text):
            assert (paths.APP_ROOT / file).exists() or (paths.APP_ROOT / "dewe_core" / file).exists(), (page.name, file)


def test_commands_and_their_options_exist():
    for page in PAGES:
        for line in re.findall(r"(?:^|`)dewe ([a-z][^`#\n]*)", page.read_text("utf-8"), re.MULTILINE):
            command, words = get_command(app), line.split()
            while hasattr(command, "commands") and words:
                command = command.commands[words.pop(0)]
            options = {"--help"} | {name for each in command.params for name in each.opts + each.secondary_opts}
            assert set(re.findall(r"--[a-z-]+", line)) <= options, (page.name, line)
