"""What the user decided about terms, and how a reviewed sheet becomes decisions."""

import logging
from collections.abc import Iterable

from twinlex.errors import InputError
from twinlex.glossary.cells import MAX_TERM_CHARACTERS, verbatim_terms
from twinlex.glossary.entries import Entry
from twinlex.glossary.read import read_entries
from twinlex.model import Model
from twinlex.storage import StrPath

log = logging.getLogger("twinlex")

NO_LANGUAGE = "zxx"
"""ISO 639's code for that. A decision about a term alone is kept as a pair with nothing in this language, so it moves
with the model's other decisions and touches no translation."""
_TERM_RULE = f"a term needs a letter or a digit, and has {MAX_TERM_CHARACTERS} characters at most."


class Verdicts:
    """The decisions of one moment, found by any form of a term. A term with an accepted translation is accepted."""

    def __init__(self, model: Model) -> None:
        self._model = model
        self._verdicts: dict[tuple[str, str], bool] = {}
        for decision in model.decisions.read() if model.decisions else ():
            if decision.accepted or NO_LANGUAGE in decision.terms:
                for language, term in decision.terms.items():
                    self._verdicts |= dict.fromkeys(_identities(model, term, language), decision.accepted)

    def about(self, term: str, language: str) -> bool | None:
        identities = _identities(self._model, term, language) if self._verdicts else ()
        return next((self._verdicts[one] for one in identities if one in self._verdicts), None)


def decide_terms(model: Model, decisions: Iterable[tuple[str, str, bool | None]]) -> None:
    """Each is a term, its language, and whether it is a term at all. None takes that back."""
    if model.decisions is None:
        raise InputError("Decisions are kept beside a saved model. Save this one, and load it.")
    earlier = {
        identity: one.terms
        for one in model.decisions.read()
        if NO_LANGUAGE in one.terms
        for language, term in one.terms.items()
        for identity in _identities(model, term, language)
    }
    changes: list[tuple[dict[str, str], bool | None]] = []
    for term, language, accepted in decisions:
        if not _may_be_term(term):
            raise InputError(_TERM_RULE.capitalize())
        changes += [(earlier[one], None) for one in _identities(model, term, language) if one in earlier]
        changes.append(({language: term, NO_LANGUAGE: ""}, accepted))
    if changes:
        model.decisions.record_many(changes)


def read_review(path: StrPath) -> list[Entry]:
    """The rows of a file that `terms` wrote."""
    entries = read_entries(path)
    if entries and not any(entry.proposal for entry in entries):
        raise InputError(f"{path} is not a list that twinlex terms wrote, or lacks some of its columns.")
    return [entry for entry in entries if entry.proposal]


def adopt_review(entries: list[Entry], model: Model, name: object) -> None:
    pairs: list[tuple[dict[str, str], bool | None]] = []
    terms: list[tuple[str, str, bool | None]] = []
    for entry in entries:
        assert entry.proposal is not None
        into, proposed = entry.proposal
        translations = verbatim_terms(entry.cells.get(into, []))
        corrected = bool(translations) and translations != [proposed]
        if not corrected and (entry.accepted is None or entry.settled):
            continue
        wanted = corrected or bool(entry.accepted)
        verdicts = dict.fromkeys(translations, wanted) if not entry.no_term else {}
        if proposed and not entry.no_term and not any(one.lower() == proposed.lower() for one in verdicts):
            verdicts[proposed] = False
        for language in entry.cells.keys() - {into}:
            for term in verbatim_terms(entry.cells[language]):
                if not all(map(_may_be_term, (term, *verdicts))):
                    raise InputError(f"{name}, line {entry.row.line}: {_TERM_RULE}")
                terms.append((term, language, wanted and not entry.no_term))
                # Rejections first: a correction to another form is the same pair, and must end up accepted.
                ordered = sorted(verdicts.items(), key=lambda verdict: verdict[1])
                pairs += [({language: term, into: other}, accepted) for other, accepted in ordered]
    if pairs:
        model.decide_many(pairs)
    if terms:
        decide_terms(model, terms)
        log.info(f"Took {len(terms):,} {'decision' if len(terms) == 1 else 'decisions'} from {name}.")


def _may_be_term(text: str) -> bool:
    return any(map(str.isalnum, text)) and len(text) <= MAX_TERM_CHARACTERS


def _identities(model: Model, term: str, language: str) -> list[tuple[str, str]]:
    key = model.rules.key(term)
    aliases = model.space(language).forms.aliases(key) if language in model.languages else [key]
    return [(language, alias) for alias in aliases if language != NO_LANGUAGE]
