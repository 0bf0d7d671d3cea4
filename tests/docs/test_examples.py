"""Runs the manual's commands. steps.py says how a page writes them; `-k frames` chooses a page."""

import tempfile
import unittest
from collections.abc import Callable
from pathlib import Path

from pages import Page, manual
from shell import faults_of_running
from steps import PageError


class Examples(unittest.TestCase):
    """One test for each page."""


def page_test(page: Page) -> Callable[[Examples], None]:
    def test(self: Examples) -> None:
        if faults := faults_of_running(page):
            self.fail("\n" + "\n".join(faults))

    return test


# The generated reference has its examples run by ui_cli_tests.
for written in (page for page in manual() if not page.is_generated()):
    setattr(Examples, f"test_{written.path.stem}", page_test(written))


class WrongPages(unittest.TestCase):
    def faults(self, text: str) -> list[str]:
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder, "page.md")
            path.write_text(text)
            return [fault.splitlines()[0] for fault in faults_of_running(Page(path))]

    def test_a_failing_command_is_found(self) -> None:
        faults = self.faults("```sh\ntrue\nfalse | cat\n```")
        self.assertEqual(faults, ["page.md:3: exit status 1: false | cat"])

    def test_a_command_that_should_fail_must(self) -> None:
        faults = self.faults("<!-- fails: true -->\n```sh\ntrue\n```")
        self.assertEqual(faults, ["page.md:3: exit status 0: true"])

    def test_other_output_is_found(self) -> None:
        self.assertEqual(self.faults("```console\n$ seq 9 12\n9\n...\n1...\n```"), [])
        for shown in "9\n10", "...\n11", "9\n10\n11\n13":
            self.assertEqual(
                self.faults(f"```console\n$ seq 9 12\n{shown}\n```"), ["page.md:2: other output: seq 9 12"]
            )

    def test_a_wrong_value_at_the_prompt_is_found(self) -> None:
        start = "```console\n$ reticle debug shaders/prefix_sum.comp --on emulator --thread 0\n"
        faults = self.faults(start + "(reticle) print 1 + 1\n... = 2\n(reticle) print 1 + 2\n... = 4\n```")
        self.assertEqual([fault.split(": ")[:2] for fault in faults], [["page.md:5", "other output"]])

    def test_a_block_that_is_not_run_must_say_why(self) -> None:
        self.assertEqual(self.faults("<!-- not run: it installs -->\n```sh\nfalse\n```"), [])
        for text in "```\nfalse\n```", "```text\n$ false\n```", "<!-- not run -->\n```sh\nfalse\n```":
            with self.assertRaises(PageError):
                self.faults(text)
