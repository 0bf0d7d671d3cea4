"""Turns a page's blocks into steps for a shell, each with what it should give.

An `sh` block is commands. A `console` block is a transcript, with the output below each `$ COMMAND`. There a
`reticle debug` with no `-c` opens a prompt, for the `(reticle) COMMAND` lines in this and later blocks. Every
command must succeed, unless the next one is `echo $?`. In output, `...` stands for any text, or alone for any
lines. Comments above a block say more:

    <!-- file: NAME -->        The block is saved as that file.
    <!-- first: COMMAND -->    Makes what the page takes for granted.
    <!-- fails: TEXT -->       The commands that contain TEXT exit with status 1.
    <!-- needs a display -->   The page runs on an X server of its own.
    <!-- not run: REASON -->   For what a test cannot do, such as installing.
"""

import re
import shlex
import subprocess
from dataclasses import dataclass

from pages import Block, Page

PROMPT = re.compile(r"\(reticle[^)]*\) (.*)")
NOTE = re.compile(r"(file|first|fails|not run): (.+)|needs a display")
LISTINGS = {"c", "cmake", "cpp", "glsl", "hlsl", "json", "python", "text", "toml", "yaml"}


class PageError(Exception):
    pass


@dataclass
class Step:
    line: int
    command: str
    # None where the page shows none.
    output: list[str] | None = None
    status: int | None = 0


def is_whole(command: str) -> bool:
    check = subprocess.run(["bash", "-n", "-c", command], capture_output=True)
    return not command.endswith("\\") and not check.stderr


def script_steps(block: Block) -> list[Step]:
    steps: list[Step] = []
    for number, line in enumerate(block.lines, block.first_line):
        if steps and not is_whole(steps[-1].command):
            steps[-1].command += "\n" + line
        elif line.strip() and not line.startswith("#"):
            steps.append(Step(number, line))
    return steps


def transcript_steps(block: Block) -> list[Step]:
    steps: list[Step] = []
    for number, line in enumerate(block.lines, block.first_line):
        if steps and steps[-1].command.endswith("\\"):
            steps[-1].command += "\n" + line
        elif line.startswith("$ "):
            steps.append(Step(number, line[2:]))
        elif typed := PROMPT.fullmatch(line):
            steps.append(Step(number, f'reticle -s "$prompt" --echo -c {shlex.quote(typed[1])}', [line]))
        elif steps:
            steps[-1].output = (steps[-1].output or []) + [line]
        else:
            raise PageError(f"line {number}: output with no command")
    for step in steps:
        if step.output is not None and len(step.output) == 1 and PROMPT.match(step.output[0]):
            step.output.append("...")
        if step.command.startswith("reticle debug ") and " -c " not in step.command:
            # A background session stands in for the prompt. The line with its number is left out.
            options = step.command.removeprefix("reticle debug ")
            step.command = (
                f"reticle -t {options} >.prompt 2>&1 && sed '/^Session .* created/d' .prompt &&\n"
                r"prompt=$(sed -n 's/^Session \(.*\) created.*/\1/p' .prompt)"
            )
    return steps


def block_steps(block: Block) -> list[Step]:
    notes: dict[str, list[str]] = {}
    for note in block.notes:
        if not (known := NOTE.fullmatch(note)):
            raise PageError(f"line {block.first_line}: unknown note '{note}'")
        notes.setdefault(known[1], []).append(known[2])
    if "not run" in notes:
        return []

    steps = [Step(block.first_line, command) for command in notes.get("first", [])]
    for name in notes.get("file", []):
        steps.append(Step(block.first_line, f"printf '%s\\n' {shlex.join(block.lines)} >{shlex.quote(name)}"))
    if block.language in ("sh", "console"):
        shown = script_steps(block) if block.language == "sh" else transcript_steps(block)
        for step in shown:
            step.status = 1 if any(text in step.command for text in notes.get("fails", [])) else 0
        for step, following in zip(shown, shown[1:]):
            step.status = None if following.command == "echo $?" else step.status
        return steps + shown
    has_commands = any(line.startswith("$ ") or PROMPT.match(line) for line in block.lines)
    if has_commands or block.language not in LISTINGS:
        raise PageError(f"line {block.first_line}: the block needs a language, or a 'not run' note")
    return steps


def page_steps(page: Page) -> list[Step]:
    return [step for block in page.blocks() for step in block_steps(block)]
