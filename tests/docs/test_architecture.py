"""scripts/check_architecture.py, on a small tree into which each kind of fault is planted."""

import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

CHECK = Path(__file__).resolve().parents[2] / "scripts/check_architecture.py"

CLEAN_TREE: dict[str, str | None] = {
    "docs/architecture.md": """
| Code in | May include |
| --- | --- |
| `base/`, `docs/` | |
| `engine/` | |
| `ui/` | `engine/data.h` |
| `ui/launcher/` | |
| `tests/` | Anything |

| Library | Only in |
| --- | --- |
| `glslang/` | `engine/` |

| In `engine/` | Job |
| --- | --- |
| `run/` | Running |
""",
    "base/error.h": "",
    "engine/data.h": '#include "base/error.h"\n',
    "engine/run/run.h": '#include "engine/data.h"\n#include <glslang/Public/ShaderLang.h>\n',
    "ui/view.h": '#include "engine/data.h"\n#include <vector>\n',
    "ui/launcher/main.cpp": '#include "base/error.h"\n',
    "tests/any/run_test.cpp": '#include "engine/run/run.h"\n#include <glslang/Public/ShaderLang.h>\n',
}


class Architecture(unittest.TestCase):
    def faults(self, changes: dict[str, str | None]) -> list[str]:
        """What the check prints once these files are written, or removed where they are None."""
        tree = {name: text for name, text in (CLEAN_TREE | changes).items() if text is not None}
        with tempfile.TemporaryDirectory() as root:
            for name, text in tree.items():
                Path(root, name).parent.mkdir(parents=True, exist_ok=True)
                Path(root, name).write_text(text)
            run = subprocess.run(
                [sys.executable, CHECK], cwd=root, input="\0".join(tree), capture_output=True, text=True
            )
        self.assertEqual(run.returncode, 1 if run.stderr else 0)
        return run.stderr.replace("docs/architecture.md", "PAGE").splitlines()

    def test_a_tree_that_keeps_the_rules_passes(self) -> None:
        self.assertEqual(self.faults({}), [])

    def test_a_forbidden_include_is_found_however_it_is_spelled(self) -> None:
        for spelling in '"engine/run/run.h"', "<engine/run/run.h>", '"../engine/run/run.h"':
            self.assertEqual(
                self.faults({"ui/view.h": f"// A view.\n#  include {spelling}\n"}),
                ["ui/view.h:2: error: by PAGE, it may not include engine/run/run.h"],
            )

    def test_a_subfolder_with_its_own_row_goes_by_that(self) -> None:
        self.assertEqual(
            self.faults({"ui/launcher/main.cpp": '#include "ui/view.h"\n'}),
            ["ui/launcher/main.cpp:1: error: by PAGE, it may not include ui/view.h"],
        )

    def test_a_library_outside_its_folder_is_found(self) -> None:
        self.assertEqual(
            self.faults({"ui/view.h": "#include <glslang/build_info.h>\n"}),
            ["ui/view.h:1: error: by PAGE, glslang/build_info.h belongs in engine/"],
        )

    def test_a_subfolder_that_the_page_lacks_is_found(self) -> None:
        faults = self.faults({"engine/new/new.cpp": ""})
        self.assertEqual(faults, ["PAGE: error: it does not list engine/new/"])

    def test_a_top_folder_that_the_page_lacks_is_found(self) -> None:
        self.assertEqual(
            self.faults({"new/a.c": ""}),
            ["PAGE: error: it does not list new/", "new/a.c: error: PAGE does not say what it may include"],
        )

    def test_a_folder_or_a_header_that_is_gone_is_found(self) -> None:
        for file, named in ("engine/run/run.h", "engine/run/"), ("engine/data.h", "engine/data.h"):
            self.assertEqual(self.faults({file: None}), [f"PAGE: error: it names {named}, which is gone"])
