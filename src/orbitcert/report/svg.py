"""SVG elements, for a page or for a file of their own."""

from pathlib import Path

from markupsafe import Markup, escape

NAMESPACE = "http://www.w3.org/2000/svg"
STYLE = Path(__file__).with_name("pictures.css")


def element(tag: str, *children: str, ink: str = "", **attributes: float | str) -> Markup:
    """`ink` lists classes of pictures.css. Children and attributes are escaped, unless they are `Markup`."""
    pairs = ({"class": ink} if ink else {}) | attributes
    written = "".join(
        f' {key.replace("_", "-")}="{escape(value) if isinstance(value, str) else place(value)}"'
        for key, value in pairs.items()
    )
    return Markup(f"<{tag}{written}>{''.join(map(escape, children))}</{tag}>")


def place(x: float) -> str:
    return f"{round(x, 2):g}"


def label(words: str, x: float, y: float, anchor: str = "start", ink: str = "") -> Markup:
    return element("text", words, ink=ink, x=x, y=y, text_anchor=anchor)


def picture(title: str, width: float, height: float, /, *parts: str, **attributes: float | str) -> Markup:
    """A picture that scales to its container. `title` is what a screen reader says."""
    box = f"0 0 {place(width)} {place(height)}"
    return element("svg", *parts, ink="picture", viewBox=box, role="img", aria_label=title, **attributes)


def standalone(title: str, width: float, height: float, *parts: str) -> bytes:
    """An SVG file. It brings its own background, light or dark as the reader prefers."""
    style = element("style", STYLE.read_text(encoding="utf-8"))
    ground = element("rect", ink="ground", width=width, height=height, rx=8)
    whole = picture(title, width, height, style, ground, *parts, xmlns=NAMESPACE, width=width, height=height)
    return f"{whole}\n".encode()
