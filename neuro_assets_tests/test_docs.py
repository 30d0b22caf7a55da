"""The manual's commands, queries and links work."""

import re
import shlex
import shutil

import pytest

import neuro_assets
from neuro_assets.cli.main import main
from neuro_assets.warehouse.reference import markdown
from neuro_assets_tests.support import ROOT, cli

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def blocks(language):
    pattern = re.compile(rf"^```{language}\n(.*?)^```", re.MULTILINE | re.DOTALL)
    return [(page.name, code) for page in PAGES for code in pattern.findall(page.read_text())]


COMMANDS = [
    (page, shlex.split(re.split(r" [>|] ", line)[0], comments=True)[1:])
    for page, code in blocks("(?:sh|bash|console)")
    for line in code.replace("\\\n", " ").splitlines()
    if re.match(r"(\.venv/bin/)?neuro-assets ", line)
]


@pytest.mark.parametrize(("page", "sql"), blocks("sql"), ids=lambda value: value[:20])
def test_each_query_finds_rows_in_the_demo(demo, page, sql):
    assert neuro_assets.connect(demo).execute(sql).fetchall()


@pytest.mark.parametrize(("page", "arguments"), COMMANDS, ids=str)
def test_each_command_has_the_options_shown(page, arguments):
    command = main.get_command(None, arguments[0])
    known = {name for parameter in command.params for name in parameter.opts} | {"--help"}
    assert {argument.partition("=")[0] for argument in arguments if re.match(r"--\w", argument)} <= known


@pytest.mark.slow
def test_the_commands_and_python_on_the_demo_run_as_written(demo, tmp_path, monkeypatch):
    shutil.copytree(demo, tmp_path / "data" / "demo")
    monkeypatch.chdir(tmp_path)
    runnable = [arguments for _, arguments in COMMANDS if "data/demo" in " ".join(arguments) and arguments[0] != "ui"]
    assert len(runnable) > 3
    for arguments in runnable:
        assert cli(*arguments).stdout, arguments
    for _, code in blocks("python"):
        if "data/demo" in code:
            exec(code, {})


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    links = re.findall(r"\]\((?!https?:|#)([^)#]+)", page.read_text())
    assert [link for link in links if not (page.parent / link).exists()] == []


def test_the_readme_lists_every_page():
    assert [page.name for page in PAGES[1:] if f"docs/{page.name}" not in PAGES[0].read_text()] == []


def test_the_table_reference_is_current():
    assert (ROOT / "docs" / "table-reference.md").read_text().strip() == markdown()
