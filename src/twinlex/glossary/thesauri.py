"""SKOS and SKOS-XL, in Turtle, N-Triples or RDF/XML."""

from collections import defaultdict
from collections.abc import Iterator

from rdflib import OWL, SKOS, Graph, Literal, Namespace
from rdflib.namespace import RDF

from twinlex.glossary import fields
from twinlex.glossary.entries import Entry
from twinlex.sources.faults import as_damage
from twinlex.sources.names import named_language
from twinlex.sources.tables import Row

_XL = Namespace("http://www.w3.org/2008/05/skos-xl#")
# Hidden labels are misspellings and the like.
_LABELS = (SKOS.prefLabel, _XL.prefLabel, SKOS.altLabel, _XL.altLabel)
_NO_CONCEPTS = (SKOS.ConceptScheme, SKOS.Collection, SKOS.OrderedCollection)


def thesaurus_entries(text: str, syntax: str) -> Iterator[Entry]:
    with as_damage("SKOS file"):
        graph = Graph(store="SimpleMemory").parse(data=text, format=syntax)
    passed_over = {subject for kind in _NO_CONCEPTS for subject in graph.subjects(RDF.type, kind)}
    passed_over |= {subject for subject, flag in graph.subject_objects(OWL.deprecated) if fields.is_yes(str(flag))}
    learned = {
        subject
        for subject, note in graph.subject_objects(SKOS.editorialNote)
        if str(note).startswith(fields.LEARNED_NOTE)
    }
    concepts: dict[object, dict[str, list[str]]] = defaultdict(lambda: defaultdict(list))
    for predicate in _LABELS:
        for concept, label in graph.subject_objects(predicate):
            form = label if isinstance(label, Literal) else graph.value(label, _XL.literalForm)
            wanted = concept not in passed_over and label not in passed_over
            if wanted and isinstance(form, Literal) and (language := named_language(form.language or "")):
                concepts[concept][language].append(" ".join(form.split()))
    for subject, cells in concepts.items():
        row = Row(0, [term for terms in cells.values() for term in terms], 0)
        yield Entry(cells, row, verbatim=True, learned=subject in learned)
