"""The paragraphs that a reader sees of HTML and of Markdown."""

import re
import warnings

_NOT_TEXT = (
    "head, script, style, noscript, template, nav, footer, select, button, textarea, iframe, svg, rt, rp, [hidden], "
    "[style*='display:none' i], [style*='display: none' i]"
)
_NOTE_MARKS = "sup > a[href^='#'], a[href^='#'] > sup, [role='doc-noteref']"
"""They would cling to the word before them, and hide a sentence's end."""
_BLOCKS = (
    "address article aside blockquote br caption dd details div dt figcaption h1 h2 h3 h4 h5 h6 header hr li main p "
    "pre section summary td th"
)
_BREAK = "\ue000"
"""Of private use, so no text has it. It outlasts the folding of white space."""
# The settings that open a Markdown file: "---", "title: The mill", "---"
_FRONT_MATTER = re.compile(r"\A---\n\w+:.*?\n(?:---|\.\.\.)$", re.DOTALL | re.MULTILINE)


def paragraphs_in_html(html: str | bytes) -> list[str]:
    from bs4 import BeautifulSoup

    with warnings.catch_warnings(action="ignore"):  # That XHTML is XML.
        page = BeautifulSoup(html, "lxml")
    for element in page.select(f"{_NOT_TEXT}, {_NOTE_MARKS}"):
        element.extract()
    for element in page.select("pre"):
        element.string = element.get_text().replace("\n", _BREAK)
    for element in page.find_all(_BLOCKS.split()):
        element.insert(0, _BREAK)
        element.append(_BREAK)
    return page.get_text().split(_BREAK)


def paragraphs_in_markdown(markdown: str) -> list[str]:
    from markdown_it import MarkdownIt

    return paragraphs_in_html(MarkdownIt().enable("table").render(_FRONT_MATTER.sub("", markdown)))
