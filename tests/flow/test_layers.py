"""The program's folders depend on each other one way, in the order that the manual lists them."""

import re

from support import ROOT


def test_a_folder_includes_only_those_before_it():
    order = re.findall(r"^\| `gen/(\w+)`", (ROOT / "docs/architecture.md").read_text(), re.M)
    assert set(order) == {folder.name for folder in (ROOT / "gen").iterdir()}
    for rank, folder in enumerate(order):
        for source in (ROOT / "gen" / folder).rglob("*.[ch]"):
            used = set(re.findall(r'^#include "(\w+)/', source.read_text(), re.M))
            assert used <= set(order[: rank + 1]), source
