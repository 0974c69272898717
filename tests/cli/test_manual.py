"""Runs the examples of the manual and of --help."""
import os
import re
import shlex
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]


def console_examples(page):
    """(command, expected lines) for each `$` line of the page's console blocks."""
    examples = []
    for block in re.findall(r"^```console\n(.*?)^```", page.read_text(), re.S | re.M):
        for line in block.replace("\\\n ", " ").splitlines():
            if line.startswith("$ "):
                examples.append((line[2:], []))
            else:
                examples[-1][1].append(line)
    return examples


def matches(output, expected):
    lines = output.splitlines()
    if "..." in expected:
        shown = expected.index("...")
        return lines[:shown] == expected[:shown]
    return lines == expected


@pytest.mark.parametrize("page", [page for page in PAGES if console_examples(page)],
                         ids=lambda page: str(page.relative_to(ROOT)))
def test_console_examples(page, build, tmp_path):
    environment = {**os.environ, "PATH": f"{build}{os.pathsep}{os.environ['PATH']}"}
    for folder in "analysis", "data":
        (tmp_path / folder).symlink_to(ROOT / folder)
    for command, expected in console_examples(page):
        done = subprocess.run(["bash", "-c", command], cwd=tmp_path, env=environment,
                              capture_output=True, encoding="utf-8", timeout=600)
        if expected:
            outputs = (done.stdout, done.stdout + done.stderr, done.stderr + done.stdout)
            assert any(matches(output, expected) for output in outputs), f"{command}\n{outputs[1]}"
        else:
            assert done.returncode in (0, 1, 3), f"{command}\n{done.stderr}"


def command_names(knight):
    return re.findall(r"^  (\w+)  ", knight("--help").out, re.M)


def test_help_examples(knight):
    assert "report" in command_names(knight)
    for name in command_names(knight):
        examples = knight(name, "--help").out.split("Examples:\n")[1].strip().splitlines()
        assert examples
        for example in examples:
            knight(*shlex.split(example)[1:])


def test_the_manual_names_every_option(knight):
    manual = "".join(page.read_text() for page in PAGES)
    for name in command_names(knight):
        assert f"`knight {name}" in (ROOT / "docs/commands.md").read_text()
        for option in re.findall(r"^  (--[a-z-]+)", knight(name, "--help").out, re.M):
            assert option in manual, f"{name} {option}"


def test_the_list_of_quantities_is_current(knight):
    made = knight("quantities", "--format", "markdown").out
    assert made in (ROOT / "docs/quantities.md").read_text(), "remake the table as the page says"


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))
def test_links_lead_to_files(page):
    prose = re.sub(r"```.*?```|`[^`\n]*`", "", page.read_text(), flags=re.S)
    targets = re.findall(r"\]\((?!https?:|#)([^)#]+)", prose)
    assert [target for target in targets if not (page.parent / target).exists()] == []
