"""What an answer says about how its query was read: English sentences, which a face may word in its own language."""

from collections.abc import Iterable
from typing import Any, Self

WORDING = {
    "read_as": 'Read "{text}" as {terms}.',
    "inferred": '"{text}" is not in the corpus, and was inferred from {terms}.',
    "inferred_from_spelling": '"{text}" is not in the corpus, and was inferred from its spelling.',
    "inferred_from_translation": '"{text}" is not in the corpus, and was inferred from its translation, {terms}.',
    "both_languages": 'Took "{text}" as {taken}. For the {other} word, ask for "{ask}".',
    "searched_for": "Searched for: {terms}.",
    "left_out": "Not known, and left out: {terms}.",
    "nothing_known": "No known terms.",
    "guesses": '"{text}" is unknown, and these are guesses.',
    "not_in_index": "No document of the index matches, so these are the model's suggestions.",
    "none_recent": "No recent document matches.",
    "none_rising": "No lead grows faster than the collection does.",
    "undated": "To tell what rises, documents need dates of two years.",
    "brief_empty": "The brief is empty. Describe the problem in a sentence or more.",
    "brief_too_long": "The brief has {length} characters, and only the first {limit} were read.",
    "brief_language": "The brief seems to be in {language}, and this model reads {languages}. Translate it first.",
    "brief_unknown": "Most words of the brief are unknown. It must be in {languages}.",
    "brief_vague": "The brief names no subject. Say what is to be measured, made or protected, and in what.",
    "no_associations": (
        "This model has learned no associations, so these are only the nearest terms. Build it again for real leads."
    ),
    "did_you_mean": "Did you mean {terms}?",
}


class Note(str):
    """The sentences as a string. `parts` has the kind and the values of each."""

    parts: tuple[dict[str, Any], ...] = ()

    @classmethod
    def of(cls, kind: str, **values: str) -> Self:
        note = cls(WORDING[kind].format_map(values))
        note.parts = ({"kind": kind, **values},)
        return note

    @classmethod
    def joined(cls, notes: Iterable["Note | None"]) -> Self | None:
        if not (present := [note for note in notes if note]):
            return None
        whole = cls(" ".join(present))
        whole.parts = tuple(part for note in present for part in note.parts)
        return whole
