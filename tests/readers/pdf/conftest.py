import io

import pytest
from reportlab.lib.utils import simpleSplit
from reportlab.pdfbase.pdfmetrics import stringWidth
from reportlab.pdfgen.canvas import Canvas

HEIGHT = 800


class Press:
    """Sets type at given places. `y` runs down the page, and moves on as text is set."""

    def __init__(self, **settings):
        self._file = io.BytesIO()
        self.canvas = Canvas(self._file, pagesize=(600, HEIGHT), **settings)
        self.column(50, 130, width=500)

    def column(self, x, y, width=240):
        self.x, self.y, self.width = x, y, width

    def at(self, x, y, text, font="Times-Roman", size=10):
        self.canvas.setFont(font, size)
        self.canvas.drawString(x, HEIGHT - y, text)

    def lines(self, *lines, font="Times-Roman", size=10, leading=1.2, skip=8):
        for line in lines:
            self.at(self.x, self.y, line, font, size)
            self.y += leading * size
        self.y += skip

    def wrap(self, text, font="Times-Roman", size=10):
        return simpleSplit(text, font, size, self.width)

    def text(self, text, font="Times-Roman", size=10, **spacing):
        self.lines(*self.wrap(text, font, size), font=font, size=size, **spacing)

    def heading(self, text, font="Helvetica-Bold", size=12):
        self.text(text, font, size, skip=4)

    def title(self, text):
        self.text(text, "Helvetica-Bold", 18)

    def run_in(self, heading, text):
        first, *rest = self.wrap(f"{heading} {text}", size=10.5)
        self.at(self.x, self.y, f"{heading} ", "Times-Bold")
        self.at(self.x + stringWidth(f"{heading} ", "Times-Bold", 10), self.y, first.removeprefix(f"{heading} "))
        self.y += 12
        self.lines(*rest)

    def new_page(self, width=500):
        self.canvas.showPage()
        self.column(50, 130, width)

    def data(self):
        self.canvas.save()
        return self._file.getvalue()


@pytest.fixture
def make_press():
    return Press


@pytest.fixture
def press():
    return Press()


@pytest.fixture
def prose():
    def about(river):
        return (
            f"Along the {river} the water rose for three days and covered the fields on both banks. We measured its "
            "depth at every bridge and compared the readings with those that the model had given for the same hours. "
            f"The two agreed well except where the {river} runs through the old town."
        )

    return about
