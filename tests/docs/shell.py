"""Runs a page's steps in one shell, in a scratch folder that looks like a built checkout."""

import os
import re
import shutil
import signal
import subprocess
import tempfile
from contextlib import suppress
from pathlib import Path

from pages import ROOT, Page
from steps import Step, page_steps

BUILD = Path(os.environ.get("RETICLE_BUILD_DIR", ROOT / "build")).resolve()
SECONDS_FOR_A_PAGE = 600


def prepare(scratch: Path) -> dict[str, str]:
    """Gives the environment, in which the user's own settings, sessions and display play no part."""
    shutil.copytree(ROOT / "shaders", scratch / "shaders")
    (scratch / "build").symlink_to(BUILD)
    (scratch / "scripts").mkdir()
    (scratch / "scripts/run").write_text('#!/bin/sh\nexec reticle "$@"\n')
    (scratch / "scripts/run").chmod(0o755)
    (scratch / ".steps").mkdir()
    environment = {name: value for name, value in os.environ.items() if not name.endswith("DISPLAY")}
    environment["PATH"] = f"{BUILD}:{environment['PATH']}"
    for name in "HOME", "XDG_CONFIG_HOME", "XDG_STATE_HOME", "XDG_CACHE_HOME", "XDG_RUNTIME_DIR":
        environment[name] = str(scratch)
    return environment


def run_steps(steps: list[Step], scratch: Path, needs_display: bool) -> list[tuple[int | None, str]]:
    """Gives each step's exit status, or None if it did not end, and its output."""
    environment = prepare(scratch)
    logs = [scratch / ".steps" / str(index) for index in range(len(steps))]
    script = "set -o pipefail\n" + "".join(
        f"{{ {step.command}\n}} >'{log}' 2>&1\n_status=$?; echo $_status >'{log}.status'; (exit $_status)\n"
        for step, log in zip(steps, logs)
    )
    command = (["xvfb-run", "-a"] if needs_display else []) + ["bash", "-c", script]
    with subprocess.Popen(
        command, cwd=scratch, env=environment, stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL,
        start_new_session=True,
    ) as shell:
        with suppress(subprocess.TimeoutExpired):
            shell.wait(SECONDS_FOR_A_PAGE)
        with suppress(ProcessLookupError):
            os.killpg(shell.pid, signal.SIGTERM)
    subprocess.run([BUILD / "reticle", "--terminate", "all"], env=environment, capture_output=True)
    return [
        (int(log.with_suffix(".status").read_text()), log.read_text(errors="replace"))
        if log.with_suffix(".status").exists()
        else (None, "")
        for log in logs
    ]


def line_pattern(shown: str) -> str:
    if shown.strip() == "...":
        return r"(?:.*\n)*?"
    return ".*".join(re.escape(part) for part in shown.rstrip().split("...")) + r"\n"


def output_matches(shown: list[str], output: str) -> bool:
    pattern = "".join(line_pattern(line) for line in shown)
    return re.fullmatch(pattern, "".join(line.rstrip() + "\n" for line in output.splitlines())) is not None


def faults_of_running(page: Page) -> list[str]:
    steps = page_steps(page)
    if not steps:
        return []
    with tempfile.TemporaryDirectory() as scratch:
        results = run_steps(steps, Path(scratch), "<!-- needs a display -->" in page.text)
    faults: list[str] = []
    for step, (status, output) in zip(steps, results):
        place = f"{page.path.name}:{step.line}"
        if status is None:
            return faults + [f"{place}: it did not end: {step.command}"]
        if step.status not in (None, status):
            faults.append(f"{place}: exit status {status}: {step.command}\n{output}")
        elif step.output is not None and not output_matches(step.output, output):
            faults.append(f"{place}: other output: {step.command}\n{output}")
    return faults
