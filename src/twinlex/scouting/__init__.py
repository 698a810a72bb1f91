"""From a problem in plain words to its concepts, to terms that lead toward solutions, and to documents."""

from typing import TYPE_CHECKING

from twinlex.errors import InputError
from twinlex.model import Model, load
from twinlex.notes import Note
from twinlex.scouting.brief import LONGEST_BRIEF, Brief, read_brief
from twinlex.scouting.findings import Findings, FoundConcept
from twinlex.scouting.leads import model_leads, weights_of
from twinlex.storage import StrPath

if TYPE_CHECKING:
    from twinlex.search import Index

__all__ = ["LONGEST_BRIEF", "MOST_LEADS", "Findings", "FoundConcept", "brief_concepts", "scout"]

MOST_LEADS = 100
_DOCUMENTS = 10
_CENTRAL = 3


def scout(
    brief: str,
    *,
    model: Model | StrPath | None = None,
    index: "Index | StrPath | None" = None,
    source: str | None = None,
    k: int = 15,
) -> Findings:
    """The concepts of a brief, k leads in each language and, with an index, documents.

    With an index, its own model answers, and the leads come from its texts. `source` names the brief's language.
    A brief that cannot be read has a note and no leads.
    """
    if not 1 <= k <= MOST_LEADS:
        raise InputError(f"k must be from 1 to {MOST_LEADS}, not {k}.")
    if index is not None:
        from twinlex.search import Index

        index = index if isinstance(index, Index) else Index.open(index, model)
        model = index.model
    model = model if isinstance(model, Model) else load(model)
    read = read_brief(model, brief, source)
    if not read.concepts:
        return Findings(read.text, read.language, note=read.note)
    note = read.note if index is not None or weights_of(model) else Note.joined([read.note, Note.of("no_associations")])
    if index is None:
        return Findings(read.text, read.language, _shown(read), tuple(model_leads(model, read, k)), note=note)
    from twinlex.scouting.mined import mined_leads

    words = ", ".join(one.subject.queries[0] for one in read.wanted)
    documents = index.search(words, source=read.language, k=_DOCUMENTS).results
    return Findings(read.text, read.language, _shown(read), tuple(mined_leads(index, read, k)), documents, note)


def brief_concepts(model: Model, brief: str, source: str | None = None) -> tuple[FoundConcept, ...]:
    """Those of `scout`, without the search for leads."""
    return _shown(read_brief(model, brief, source))


def _shown(brief: Brief) -> tuple[FoundConcept, ...]:
    subjects = sorted((one for one in brief.concepts if one.role == "subject"), key=lambda one: -one.weight)
    central = [one for one in subjects if one.is_noun][:_CENTRAL] or subjects[:1]
    return tuple(
        FoundConcept(one.text, tuple(one.terms), round(one.weight, 3), one.role, one in central)
        for one in brief.concepts
    )
