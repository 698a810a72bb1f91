"""From entries to the pairs of two languages, with a word about whatever was left out."""

import itertools
import logging
from collections import Counter, defaultdict
from collections.abc import Iterator

from twinlex.errors import InputError
from twinlex.glossary.cells import MAX_ALTERNATIVES, MAX_TERM_CHARACTERS, Sides, matched, verbatim_terms
from twinlex.glossary.columns import Languages
from twinlex.glossary.entries import Entry
from twinlex.glossary.pairs import Glossary, spelling
from twinlex.sources.detect import FIRST_CLASS
from twinlex.sources.tables import Row

log = logging.getLogger("twinlex")

_ONE_SIDED = "rows without a term on both sides"
_TOO_LONG = f"rows with a term over the limit of {MAX_TERM_CHARACTERS} characters, which is left out"
_TOO_MANY = f"rows with more alternatives than the limit of {MAX_ALTERNATIVES}, past which they are left out"

Faults = dict[str, list[Row]]


def paired(entries: list[Entry], wanted: Languages | None, name: object) -> Glossary:
    languages = _chosen(entries, wanted, name)
    faults: Faults = defaultdict(list)
    pairs, rejected, learned = [], [], []
    for entry in entries:
        if entry.proposal is None and len(entry.cells) > 1 and not entry.cells.keys() >= set(languages):
            continue  # It is about other languages.
        if entry.no_term or (entry.settled and not entry.accepted):
            continue
        found = list(_pairs(entry, languages, faults))
        proposed = _proposed_pairs(entry, languages)
        if entry.proposal and found != proposed and found:  # The user corrected it.
            pairs += found
            right = {spelling(pair) for pair in found}
            rejected += [pair for pair in proposed if spelling(pair) not in right]
            learned += [pair for pair in proposed if pair in found]
        elif entry.accepted is False:
            rejected += found or proposed
        elif entry.accepted or not entry.proposal:
            pairs += found
            learned += found if entry.learned or entry.proposal else ()

    messages = [_message(fault, rows) for fault, rows in faults.items()]
    if not pairs and not rejected:
        if any(entry.proposal for entry in entries):
            messages = ['No row has a translation and the status "accepted" or "rejected".']
        raise InputError(" ".join([f"{name}: holds no pairs of terms.", *(f"{m[0].upper()}{m[1:]}" for m in messages)]))
    for message in messages:
        log.warning("%s: %s", name, message)
    glossary = Glossary(languages, tuple(dict.fromkeys(pairs)), (), tuple(dict.fromkeys(learned)))
    return glossary + Glossary(languages, rejected=tuple(rejected)) if rejected else glossary


def _chosen(entries: list[Entry], wanted: Languages | None, name: object) -> Languages:
    """Those asked for, or German and English, or else the two with the most terms, in the file's order."""
    present = list(dict.fromkeys(language for entry in entries for language in entry.cells))
    if len(present) < 2:
        alone = f" All of its terms are in one language, {present[0]}." if present else ""
        raise InputError(f"{name}: holds no pairs of terms.{alone}")
    listed = f"{', '.join(present[:-1])} and {present[-1]}"
    if wanted and not set(wanted) <= set(present):
        raise InputError(f"{name} pairs {listed}, not {' and '.join(wanted)}.")
    if wanted:
        return wanted
    if len(present) > 2:
        counts = Counter(language for entry in entries for language, cells in entry.cells.items() if cells)
        best = sorted(present, key=lambda language: (language not in FIRST_CLASS, -counts[language]))[:2]
        present = [language for language in present if language in best]
        if set(best) != set(FIRST_CLASS):
            log.warning(
                "%s has the languages %s. Reading %s and %s; --languages chooses others.", name, listed, *present
            )
    return present[0], present[1]


def _pairs(entry: Entry, languages: Languages, faults: Faults) -> Iterator[tuple[str, str]]:
    left, right = (entry.cells.get(language, []) for language in languages)
    groups: list[Sides] = (
        [(verbatim_terms(left), verbatim_terms(right))] if entry.verbatim else list(matched(left, right, languages))
    )
    met = set()
    if not any(map(all, groups)) and not entry.forbidden and not entry.proposal:
        met.add(_ONE_SIDED)
    for sides in groups:
        short = [[term for term in side if len(term) <= MAX_TERM_CHARACTERS] for side in sides]
        if short != list(sides):
            met.add(_TOO_LONG)
        if max(map(len, short)) > MAX_ALTERNATIVES:
            met.add(_TOO_MANY)
        yield from itertools.product(short[0][:MAX_ALTERNATIVES], short[1][:MAX_ALTERNATIVES])
    for fault in sorted(met):
        faults[fault].append(entry.row)


def _proposed_pairs(entry: Entry, languages: Languages) -> list[tuple[str, str]]:
    if entry.proposal is None:
        return []
    cells = entry.cells | {entry.proposal[0]: [entry.proposal[1]]}
    left, right = (verbatim_terms(cells.get(language, [])) for language in languages)
    return list(itertools.product(left, right))


def _message(fault: str, rows: list[Row]) -> str:
    first = rows[0]
    place = f" in line {first.line}" if first.line else ""
    advice = " Put a tab between the two sides." * (first.loose and fault == _ONE_SIDED)
    return f"{fault}: {len(rows):,}, the first{place}: {' | '.join(first.cells)[:60]!r}.{advice}"
