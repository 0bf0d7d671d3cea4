"""All that the manual points to is there, and all that is there can be reached."""

import re
import tempfile
import unittest
from pathlib import Path

from pages import ROOT, Page, manual


def target_of(page: Page, link: str) -> Path:
    file = link.partition("#")[0]
    return (page.path.parent / file).resolve() if file else page.path


def broken_links(page: Page) -> list[str]:
    def is_broken(link: str) -> bool:
        target, anchor = target_of(page, link), link.partition("#")[2]
        return not target.exists() or (anchor != "" and anchor not in Page(target).anchors())

    return [f"{page.path.name}: {link}" for link in page.links() if is_broken(link)]


class Links(unittest.TestCase):
    def test_every_link_leads_somewhere(self) -> None:
        self.assertEqual([link for page in manual() for link in broken_links(page)], [])

    def test_a_missing_file_or_heading_is_found(self) -> None:
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder, "page.md")
            path.write_text("# A `b`, c\n[1](#a-b-c) [2](page.md#d) ![3](no.png)\n```sh\n# d\n```\n")
            self.assertEqual(broken_links(Page(path)), ["page.md: page.md#d", "page.md: no.png"])

    def test_the_readme_links_to_every_page(self) -> None:
        readme, *pages = manual()
        linked = {target_of(readme, link) for link in readme.links()}
        self.assertEqual([page.path.name for page in pages if page.path not in linked], [])

    def test_every_image_is_shown(self) -> None:
        linked = {target_of(page, link) for page in manual() for link in page.links()}
        self.assertEqual(set(ROOT.glob("docs/images/*")) - linked, set())

    def test_every_path_that_a_page_names_exists(self) -> None:
        tops = "|".join(code.parent.name for code in ROOT.glob("*/CMakeLists.txt")) + "|docs|scripts|shaders"
        missing = [
            f"{page.path.name}: {span}"
            for page in manual()
            # Its paths count from a table's heading, and scripts/lint checks them.
            if page.path.name != "architecture.md"
            for span in page.code_spans()
            if re.fullmatch(rf"({tops})/[\w./-]*", span) and not (ROOT / span).exists()
        ]
        self.assertEqual(missing, [])
