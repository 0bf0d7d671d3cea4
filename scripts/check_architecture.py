#!/usr/bin/env python3
"""Holds the source tree against the tables in docs/architecture.md.

Run it in the root, with the project's files on standard input, each ended by a zero byte. It knows a table by
its first heading:

    Code in      What each folder may include. A file goes by the row with the longest path that fits.
    Library      Where a library's headers may be included.
    In `DIR/`    The subfolders of DIR.
"""

import posixpath
import re
import sys
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path

PAGE = "docs/architecture.md"
SOURCE_SUFFIXES = (".c", ".cpp", ".h")
INCLUDE = re.compile(r'\s*#\s*include\s*["<]([^">]+)[">]')


@dataclass
class Rule:
    folders: list[str]
    allowed: list[str]
    # Tests and the like. They include anything, and the page does not list their subfolders.
    is_free: bool


@dataclass
class Architecture:
    rules: list[Rule] = field(default_factory=list)
    library_homes: dict[str, list[str]] = field(default_factory=dict)
    subfolders: list[str] = field(default_factory=list)

    def rule_for(self, file: str) -> Rule | None:
        fitting = [(path, rule) for rule in self.rules for path in rule.folders if file.startswith(path)]
        return max(fitting, key=lambda fit: len(fit[0]))[1] if fitting else None

    def folders(self) -> list[str]:
        return self.subfolders + [folder for rule in self.rules for folder in rule.folders]

    def named_paths(self) -> list[str]:
        lists = [rule.allowed for rule in self.rules] + list(self.library_homes.values())
        return self.folders() + [path for paths in lists for path in paths]


def code_spans(cell: str) -> list[str]:
    return re.findall(r"`([^`]+)`", cell)


def read_architecture(text: str) -> Architecture:
    found = Architecture()
    for table in re.findall(r"(?:^\|.*\n)+", text, re.MULTILINE):
        header, _, *rows = ([cell.strip() for cell in line.split("|")[1:-1]] for line in table.splitlines())
        for row in rows:
            names, paths = code_spans(row[0]), code_spans(row[-1])
            if header[0] == "Code in":
                found.rules.append(Rule(names, paths, is_free=row[-1] == "Anything"))
            elif header[0] == "Library":
                found.library_homes.update((name, paths) for name in names)
            elif header[0].startswith("In `"):
                found.subfolders += [code_spans(header[0])[0] + name for name in names]
    return found


def is_within(path: str, places: Iterable[str]) -> bool:
    return any(path.startswith(place) if place.endswith("/") else path == place for place in places)


def include_faults(architecture: Architecture, file: str, text: str, files: set[str]) -> Iterator[str]:
    rule = architecture.rule_for(file)
    if rule is None:
        yield f"{file}: error: {PAGE} does not say what it may include"
    if rule is None or rule.is_free:
        return
    for number, line in enumerate(text.splitlines(), 1):
        if not (match := INCLUDE.match(line)):
            continue
        beside = posixpath.normpath(posixpath.join(posixpath.dirname(file), match[1]))
        header = beside if beside in files else posixpath.normpath(match[1])
        if header in files and not is_within(header, ["base/", *rule.folders, *rule.allowed]):
            yield f"{file}:{number}: error: by {PAGE}, it may not include {header}"
        for library, homes in architecture.library_homes.items():
            if header not in files and header.startswith(library) and not is_within(file, homes):
                yield f"{file}:{number}: error: by {PAGE}, {header} belongs in {', '.join(homes)}"


def folder_faults(architecture: Architecture, files: set[str]) -> Iterator[str]:
    listed = architecture.folders()
    tops = {file.split("/")[0] + "/" for file in files if "/" in file and not file.startswith(".")}
    missing = {top for top in tops if not any(folder.startswith(top) for folder in listed)}
    for file in files:
        rule = architecture.rule_for(file)
        if file.endswith(SOURCE_SUFFIXES) and rule is not None and not rule.is_free:
            missing.add(posixpath.dirname(file) + "/")
    for folder in sorted(missing.difference(listed)):
        yield f"{PAGE}: error: it does not list {folder}"
    for path in sorted(set(architecture.named_paths())):
        if not any(is_within(file, [path]) for file in files):
            yield f"{PAGE}: error: it names {path}, which is gone"


def main() -> int:
    files = set(sys.stdin.read().split("\0")) - {""}
    architecture = read_architecture(Path(PAGE).read_text(encoding="utf-8"))
    faults = list(folder_faults(architecture, files))
    for file in sorted(files):
        if file.endswith(SOURCE_SUFFIXES):
            faults += include_faults(architecture, file, Path(file).read_text(encoding="utf-8"), files)
    for fault in faults:
        print(fault, file=sys.stderr)
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
