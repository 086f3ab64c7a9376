"""What a notebook would show of a result, read back from its HTML."""

from xml.etree import ElementTree


class Shown:
    """Parsing is strict, so text that is not escaped fails here or shows among the ``tags``."""

    def __init__(self, result):
        self.html = result._repr_html_()
        self._root = ElementTree.fromstring(self.html.replace("<br>", " "))
        self.text = " ".join(self._root.itertext())
        self.tags = {element.tag for element in self._root.iter()}
        self.tables = [
            [[entry.text or "" for entry in row] for row in table.iter("tr")]
            for table in self._root.iter("table")
        ]
        self.grids = [
            ["".join(square.itertext()).split() for square in grid]
            for grid in self._root.iter("div")
            if "display:grid" in grid.get("style", "")
        ]

    def square(self, row, column):
        """The words of a cell of the first grid, whose rows and columns run from the ace down."""
        ranks = "AKQJT98765432"
        return self.grids[0][13 * ranks.index(row) + ranks.index(column)]
