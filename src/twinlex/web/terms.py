"""Terms in a request. "Mutter" and "Gift" exist in both languages, so a term may name its own: "de:Mutter"."""

from twinlex.evaluation.neighbourhood import Term, count_of
from twinlex.model import Model
from twinlex.reports.layout import locate


def untagged(model: Model, term: str) -> tuple[str, str | None]:
    """The spelling, and the language if the term names one."""
    language, _, spelling = term.partition(":")
    return (spelling, language) if spelling and language in model.languages else (term, None)


def resolved(model: Model, term: str) -> Term:
    """The term with its language, which is empty if it names none and the model does not know it."""
    spelling, language = untagged(model, term)
    return Term(spelling, language) if language else locate(model, spelling) or Term(spelling, "")


def sample_terms(model: Model, each: int = 3) -> list[Term]:
    """The glossary's most frequent long terms, which are technical where the corpus's own are not."""
    assert model.glossary is not None
    samples: list[Term] = []
    for side, language in enumerate(model.glossary.languages):
        terms = (Term(pair[side], language) for pair in model.glossary.pairs if len(pair[side]) > 10)
        counts = {term: count for term in terms if (count := count_of(model, term))}
        samples += sorted(counts, key=lambda term: -counts[term])[:each]
    return samples
