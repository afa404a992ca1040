"""A lexicon, a contrast or trends as one HTML page that needs nothing else."""

from socialsent_lib.lexicon.model import Lexicon
from socialsent_lib.report.lexicons import lexicon_content
from socialsent_lib.report.page import render
from socialsent_lib.storage import PathLike, check_target, save_text


def write_report(
    result: Lexicon, path: PathLike, title: str | None = None, *, force: bool = False
) -> None:
    """Write a page that a co-author can open in a browser, offline."""
    check_target(path, "report", force)
    content = lexicon_content(result)
    save_text(render(content, title or content.title, {}), path, "report", force)
