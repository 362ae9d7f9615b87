"""Word files, as they read with every tracked change accepted."""

import re
from collections.abc import Iterator

import docx

from kg.documents import Document
from kg.readers.archives import office_file
from kg.readers.article import article_record
from kg.readers.mending import plain_letters
from kg.readers.options import ReadOptions
from kg.readers.outline import Block, Heading, looks_like_heading
from kg.readers.records import to_document

# Tables and text boxes are floats. A content control (`sdt`) is not.
_PARAGRAPHS = "w:p | w:sdt/w:sdtContent/w:p"
_RUNS = ".//w:r[not(ancestor::w:del or ancestor::w:moveFrom or ancestor::w:txbxContent or w:rPr/w:vanish)]"
_HEADING_STYLE = re.compile(r"heading ?(\d)")
_NOT_PROSE_STYLE = re.compile(r"caption|bibliography|^toc|table of figures")


def read_word(name: str, data: bytes, options: ReadOptions) -> Iterator[Document]:
    # The file's own title and dates are left alone: they are mostly those of the template or of the last save.
    document = docx.Document(office_file(data))
    styles = {style.style_id: (style.name or "").lower() for style in document.styles}
    title: list[str] = []
    blocks: list[Block] = []
    for paragraph in document.element.body.xpath(_PARAGRAPHS):
        style = styles.get(paragraph.style, "")
        text = plain_letters("".join(run.text for run in paragraph.xpath(_RUNS)))
        lines = [" ".join(line.split()) for line in text.split("\n") if line.strip()]
        if style == "title":
            title.extend(lines)
        elif lines and (level := _HEADING_STYLE.match(style)):
            blocks.append(Heading(" ".join(lines), int(level[1])))
        elif not _NOT_PROSE_STYLE.search(style):
            blocks.extend(Heading(line) if looks_like_heading(line) else line for line in lines)
    yield to_document(article_record(blocks, title=" ".join(title) or None), options)
