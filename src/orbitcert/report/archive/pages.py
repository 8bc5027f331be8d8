"""The archive's pages: its instructions and the written proof, as HTML that needs no network."""

import posixpath
import re
from collections.abc import Collection, Iterator, Mapping

from markdown_it import MarkdownIt
from markdown_it.token import Token

from orbitcert import __version__
from orbitcert.bundle import ssh
from orbitcert.bundle.canonical import SHIPPED
from orbitcert.bundle.layout import COQ_THEOREM, INDEX, SIGNATURE
from orbitcert.report.pages import environment

# A signed report links to the index beside its bundle, so the archive has one.
_CONTENTS = """# An archive from orbitcert

It holds [one theorem](bundle/report.html), with [instructions for auditing it](README.html).
"""
_CHECKER_SOURCE = "src/orbitcert/checker"
_MARKDOWN = MarkdownIt("commonmark", {"html": False}).enable("table")
_TEMPLATES = environment()


def instructions(proof: str, signed: Mapping[str, bytes], source_url: str) -> dict[str, bytes]:
    """`proof` names a page of docs/proofs."""
    text = _TEMPLATES.get_template("archive/instructions.md.j2").render(
        proof=f"docs/proofs/{proof}.html",
        key=ssh.public_key(signed[SIGNATURE]),
        has_coq=COQ_THEOREM in signed,
        source_url=source_url,
        version=__version__,
    )
    return {
        "README.md": text.encode(),
        "README.html": _page(_MARKDOWN.parse(text)),
        INDEX: _page(_MARKDOWN.parse(_CONTENTS)),
    }


def written_proof(proof: str) -> dict[str, bytes]:
    """The proof and the bundle's format, with every proof and format that they lead to."""
    parsed: dict[str, list[Token]] = {}
    pending = [f"docs/proofs/{proof}.md", "docs/formats/bundle.md"]
    while pending:
        name = pending.pop()
        if name not in parsed:
            parsed[name] = _MARKDOWN.parse((SHIPPED / name).read_text(encoding="utf-8"))
            targets = (_target(name, link)[0] for link in _links(parsed[name]))
            pending += [target for target in targets if re.fullmatch(r"docs/(proofs|formats)/.*\.md", target)]
    for name, tokens in parsed.items():
        for link in _links(tokens):
            _redirect(name, link, parsed)
    return {name.removesuffix(".md") + ".html": _page(tokens) for name, tokens in parsed.items()}


def _links(tokens: list[Token]) -> Iterator[Token]:
    return (child for token in tokens for child in token.children or [] if child.type == "link_open")


def _target(page: str, link: Token) -> tuple[str, str]:
    """The path from the project's root that a link on `page` leads to, and its anchor."""
    path, _, anchor = str(link.attrs["href"]).partition("#")
    return posixpath.normpath(posixpath.join(posixpath.dirname(page), path)) if path else page, anchor


def _redirect(page: str, link: Token, pages: Collection[str]) -> None:
    """Point a link at the archive's copy. One that has none becomes plain text."""
    target, anchor = _target(page, link)
    folder = posixpath.dirname(page)
    if target in pages:
        link.attrs["href"] = f"{posixpath.relpath(target, folder).removesuffix('.md')}.html#{anchor}"
    elif target.startswith(_CHECKER_SOURCE):
        link.attrs["href"] = posixpath.relpath(target.replace("src", "checker", 1), folder)
    elif "://" not in str(link.attrs["href"]):
        del link.attrs["href"]


def _page(tokens: list[Token]) -> bytes:
    headings = [
        (token, tokens[i + 1].content) for i, token in enumerate(tokens) if token.type == "heading_open"
    ]
    for token, text in headings:
        token.attrs["id"] = re.sub(r"[^\w -]", "", text.lower()).replace(" ", "-")
    body = _MARKDOWN.renderer.render(tokens, _MARKDOWN.options, {})
    return _TEMPLATES.get_template("archive/page.html.j2").render(title=headings[0][1], body=body).encode()
