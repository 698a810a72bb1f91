"""Office text as its formatting shows it: without what is hidden or a raised citation, and with Symbol's letters.

Each function changes the tree of one part in place.
"""

import re
from collections.abc import Callable

from twinlex.sources.markup import Element
from twinlex.sources.typography import PRIVATE_USE, from_symbol_font, is_citation, is_symbol_font

Look = dict[str, bool]
"""Whether text is "hidden", "raised" or in the "symbol" font. What is not named is inherited."""

STYLE_DEPTH = 20


def show_word(root: Element, style_parts: list[Element]) -> None:
    w = root.tag[: root.tag.index("}") + 1]

    def own_look(holder: Element) -> Look:
        look = {}
        for setting in holder.iterfind(f"{w}rPr/*"):
            if setting.tag == f"{w}vanish":
                look["hidden"] = setting.get(f"{w}val") not in ("0", "false", "off")
            elif setting.tag == f"{w}vertAlign":
                look["raised"] = setting.get(f"{w}val") == "superscript"
            elif setting.tag == f"{w}rFonts" and (font := setting.get(f"{w}ascii")):
                look["symbol"] = is_symbol_font(font)
        return look

    def named(holder: Element, path: str) -> str | None:
        return None if (found := holder.find(path)) is None else str(found.get(f"{w}val"))

    styles = {style.get(f"{w}styleId"): style for part in style_parts for style in part.iter(f"{w}style")}
    looks = _inherited(styles, own_look, lambda style: named(style, f"{w}basedOn"))
    # Most runs have none of these settings, and are never looked at.
    runs = [setting.getparent().getparent() for setting in root.iter(f"{w}vanish", f"{w}vertAlign")]
    runs += [
        font.getparent().getparent() for font in root.iter(f"{w}rFonts") if is_symbol_font(font.get(f"{w}ascii", ""))
    ]
    for style in root.iter(f"{w}rStyle", f"{w}pStyle"):
        if any(looks.get(style.get(f"{w}val"), {}).values()):
            runs += style.getparent().getparent().iter(f"{w}r")
    for run in dict.fromkeys(run for run in runs if run.tag == f"{w}r"):
        paragraph = next(run.iterancestors(f"{w}p"), run)
        look = looks.get(named(paragraph, f"{w}pPr/{w}pStyle"), {}) | looks.get(named(run, f"{w}rPr/{w}rStyle"), {})
        look |= own_look(run)
        if look.get("hidden") or (look.get("raised") and is_citation(_text_before(run), "".join(run.itertext()))):
            run.clear()
        for text in run.iter(f"{w}t") if look.get("symbol") else ():
            text.text = from_symbol_font(text.text or "")
    for symbol in list(root.iter(f"{w}sym")):
        character = chr(int(symbol.get(f"{w}char", "20"), 16))
        shown = from_symbol_font(character) if is_symbol_font(symbol.get(f"{w}font", "")) else character
        symbol.tag, symbol.text = f"{w}t", PRIVATE_USE.sub(" ", shown)  # What is left is a dingbat.


def show_slide(root: Element, _: list[Element]) -> None:
    if root.get("show") in ("0", "false"):
        root.clear()
    for font in root.iter("{*}latin", "{*}sym"):
        if is_symbol_font(font.get("typeface", "")):
            for text in font.getparent().getparent().iterchildren("{*}t"):
                # The font for symbols holds only for characters of private use.
                scope = PRIVATE_USE if font.tag.endswith("sym") else re.compile(".+")
                text.text = scope.sub(lambda found: from_symbol_font(found[0]), text.text or "")


def show_opendocument(root: Element, style_parts: list[Element]) -> None:
    def own_look(style: Element) -> Look:
        look = {}
        for settings in map(_attributes, style.iterchildren("{*}text-properties")):
            if "display" in settings:
                look["hidden"] = settings["display"] == "none"
            if "text-position" in settings:
                look["raised"] = re.match("super|[1-9]", settings["text-position"]) is not None
            if font := settings.get("font-name") or settings.get("font-family"):
                look["symbol"] = is_symbol_font(font)
        return look

    styles = {_attributes(style).get("name"): style for part in (*style_parts, root) for style in part.iter("{*}style")}
    looks = _inherited(styles, own_look, lambda style: _attributes(style).get("parent-style-name"))
    for element in list(root.iter("{*}p", "{*}h", "{*}span", "{*}section")):
        settings = _attributes(element)
        look = looks.get(settings.get("style-name"), {})
        hidden = look.get("hidden") or settings.get("display") == "none"
        if hidden or (look.get("raised") and is_citation(_text_before(element), element.text or "")):
            element.clear(keep_tail=True)
        elif look.get("symbol"):
            element.text = from_symbol_font(element.text or "")


def _inherited(
    styles: dict[str | None, Element], own_look: Callable[[Element], Look], parent: Callable[[Element], str | None]
) -> dict[str | None, Look]:
    def look(name: str | None, depth: int) -> Look:
        if name is None or name not in styles or depth > STYLE_DEPTH:
            return {}
        return look(parent(styles[name]), depth + 1) | own_look(styles[name])

    return {name: look(name, 0) for name in styles}


def _text_before(element: Element) -> str:
    return str(element.xpath("string(preceding-sibling::node()[normalize-space()][1])"))


def _attributes(element: Element) -> dict[str, str]:
    return {name.rpartition("}")[2]: value for name, value in element.items()}
