"""Reads a Markdown page of the manual: its fenced blocks, headings and links."""

import re
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]

FENCE = re.compile(
    r"(?P<notes>(?:^[ ]*<!-- [^\n]* -->\n+)*)^(?P<indent>[ ]*)```(?P<language>\w*)\n(?P<text>.*?)^[ ]*```$",
    re.MULTILINE | re.DOTALL,
)


@dataclass
class Block:
    language: str
    lines: list[str]
    first_line: int
    # The comments just above it, which a reader does not see.
    notes: list[str]


class Page:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.text = path.read_text(encoding="utf-8")
        # Lines keep their numbers.
        self.prose = FENCE.sub(lambda block: "\n" * block[0].count("\n"), self.text)

    def is_generated(self) -> bool:
        return self.text.startswith("<!-- Written by")

    def blocks(self) -> list[Block]:
        return [
            Block(
                block["language"],
                [line.removeprefix(block["indent"]) for line in block["text"].splitlines()],
                self.text.count("\n", 0, block.start("text")) + 1,
                re.findall(r"<!-- (.*) -->", block["notes"]),
            )
            for block in FENCE.finditer(self.text)
        ]

    def anchors(self) -> set[str]:
        """As GitHub makes them, but for the numbers that it gives to a repeated heading."""
        headings = re.findall(r"^#+ (.*)", self.prose, re.MULTILINE)
        return {re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-") for heading in headings}

    def links(self) -> list[str]:
        """Those that stay within the project, images included."""
        targets = re.findall(r"\]\(([^)\s]+)\)", re.sub(r"`[^`]*`", "", self.prose))
        return [target for target in targets if "://" not in target]

    def code_spans(self) -> list[str]:
        return re.findall(r"`([^`]+)`", self.prose)


def manual() -> list[Page]:
    return [Page(path) for path in [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]]
