"""Includes run one way, in the order that docs/architecture.md gives."""
import graphlib
import re
import unittest
from os.path import dirname

from sources import INCLUDES, SORTS, TEXTS

# Each layer, and those just below it. It may include itself and all that lie below it.
BELOW = {
    "include": [],
    "support": ["include"],
    "backends": ["support"],
    "datasets": ["support"],
    "harness": ["datasets"],
    "algorithms/primitives/core": ["support"],
    "algorithms/primitives/tile": ["algorithms/primitives/core"],
    "algorithms/primitives/merge": ["algorithms/primitives/tile"],
    "algorithms": ["algorithms/primitives/merge"],
    "algorithms/shapes": ["algorithms"],
    **{f"algorithms/{sort}": ["algorithms/shapes"] for sort in SORTS},
    "algorithms/planning": [f"algorithms/{sort}" for sort in SORTS],
    "library": ["algorithms/planning", "backends"],
}
BELOW["algorithms/radix"] = ["algorithms/merge_path", "algorithms/bitonic"]


def layer_of(file):
    """A folder of algorithms/ is a layer of its own, so a new one must be given its place."""
    return dirname(file) if file.startswith("algorithms/") else file.split("/")[0]


def reach_of(layer):
    return {layer}.union(*map(reach_of, BELOW[layer]))


def circle_in(graph):
    try:
        graphlib.TopologicalSorter(graph).prepare()
    except graphlib.CycleError as error:
        return " includes ".join(reversed(error.args[1]))
    return None


class Includes(unittest.TestCase):
    maxDiff = None

    def test_every_layer_has_its_place_and_its_files(self):
        self.assertEqual({layer_of(file) for file in TEXTS}, set(BELOW))

    def test_no_file_includes_from_above_or_beside_its_layer(self):
        self.assertEqual([f"{file} includes {other}"
                          for file, others in INCLUDES.items() for other in sorted(others)
                          if layer_of(other) not in reach_of(layer_of(file))], [])

    def test_files_form_no_circle(self):
        self.assertIsNone(circle_in(INCLUDES))

    def test_folders_form_no_circle(self):
        folders = {}
        for file, others in INCLUDES.items():
            uses = {dirname(other) for other in others} - {dirname(file)}
            folders.setdefault(dirname(file), set()).update(uses)
        self.assertIsNone(circle_in(folders))

    def test_backends_name_no_algorithm(self):
        names = re.compile("|".join(sort.replace("_", "[-_ ]?") for sort in SORTS), re.IGNORECASE)
        self.assertEqual([f"{file} names {name}" for file, text in TEXTS.items()
                          if layer_of(file) == "backends" for name in names.findall(text)], [])


if __name__ == "__main__":
    unittest.main()
