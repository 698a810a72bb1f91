"""Every way to see a term as a modifier and a head, and the way back from those to a term."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from twinlex.lang.language import Language

AGREES = "~"
_SHORTEST_HEAD = 3


class Cut(NamedTuple):
    modifier: str
    head: str
    template: str
    """The modifier as it is written, with "{}" for the head: "heat {}", "{} of wear", "wärme{}", "elektrisch~ {}"."""

    @property
    def closed(self) -> bool:
        return is_closed(self.template)


def cuts(key: str, language: Language, is_head: Callable[[str], object]) -> Iterator[Cut]:
    """Between words if there are several, or else at hyphens, or else between letters before a word that `is_head`."""
    words = key.split()
    if len(words) == 1 and language.hyphen_parts_words and language.stopwords.isdisjoint(key.split("-")[1:]):
        words = key.replace("-", " ").split()
    if (at := language.genitive_at(words)) is not None:
        modifier = " ".join(word for word in words[at + 1 :] if word not in language.articles)
        if modifier:
            yield Cut(modifier, " ".join(words[:at]), f"{{}} {words[at]} {modifier}")
    elif not language.stopwords.isdisjoint(words[1:-1]):
        return
    elif len(words) > 1 and language.adjective_endings:
        stem = next(language.uninflected(words[0], language.adjective_endings, shortest=3), None)
        yield Cut(stem or words[0], " ".join(words[1:]), f"{stem}{AGREES} {{}}" if stem else f"{words[0]} {{}}")
    elif len(words) > 1:
        for at in range(1, len(words)):
            modifier, head = " ".join(words[:at]), " ".join(words[at:])
            if language.hyphen_parts_words and language.stopwords.isdisjoint(modifier.split("-")[1:-1]):
                modifier = modifier.replace("-", " ")
            yield Cut(modifier, head, f"{modifier} {{}}")
    elif "-" in key:
        if language.hyphen_parts_words and not language.stopwords.isdisjoint(key.split("-")[1:-1]):
            return  # vehicle-to-grid
        for at in (at for at in range(1, len(key) - 1) if key[at] == "-"):
            yield Cut(key[:at], key[at + 1 :], f"{key[:at]}-{{}}")
    else:
        for at in range(2, len(key) - 1):
            head = key[at:]
            long_enough = len(head) >= _SHORTEST_HEAD + (not language.closes_compounds) or head in language.short_words
            if long_enough and head not in language.bound_endings and is_head(head):
                yield Cut(key[:at], head, key[:at] + "{}")


def is_closed(template: str) -> bool:
    return template.endswith("{}") and template[-3] not in " -"


def bare(template: str) -> str:
    """The modifier alone."""
    return template.split(" ", 2)[-1] if template.startswith("{} ") else template.rstrip("{} -" + AGREES)


def joined(template: str, head: str, language: Language, ending: Callable[[str], str]) -> str | None:
    """The term, or None if the two do not fit. `ending` gives what an adjective ends in before a noun."""
    if " " in head and (not template.endswith(" {}") or f" {language.genitive} " in head):
        return None
    front = template.removesuffix("{}").rstrip(" -")
    if (
        head.startswith(last := front.rpartition(" ")[2]) and len(last) > 3 and front != template
    ):  # thermal thermal comfort
        return (
            front.removesuffix(last) + head
            if head != last and head[len(last)] == " "
            else front
            if head == last and " " in front
            else None
        )
    if is_closed(template) and ("-" in head or any(map(str.isdigit, template))):
        template = template.replace("{}", "-{}")
    if AGREES in template:
        template = template.replace(AGREES, ending(head.rpartition(" ")[2]))
    return template.replace("{}", head)
