"""A SKOS concept scheme with one concept for each pair."""

import json
from collections.abc import Iterator
from html import escape

from twinlex.exports.entries import Entries, provenance

_SKOS = "http://www.w3.org/2004/02/skos/core#"
_RDF = "http://www.w3.org/1999/02/22-rdf-syntax-ns#"
_SCHEME = "urn:uuid:eb473f27-ce75-4b06-a8a6-6ff68066067f"
_TITLE = "twinlex terms"


def thesaurus(entries: Entries, ending: str) -> bytes:
    lines = _rdf_xml(entries) if ending in (".rdf", ".xml", ".owl") else _turtle(entries)
    return "\n".join([*lines, ""]).encode()


def _turtle(entries: Entries) -> Iterator[str]:
    quote = json.JSONEncoder(ensure_ascii=False).encode  # Every JSON string is a Turtle string.
    yield f"@prefix skos: <{_SKOS}> .\n"
    yield f'<{_SCHEME}> a skos:ConceptScheme ;\n  skos:prefLabel "{_TITLE}"@en .'
    for pair in entries.pairs:
        yield f"\n<{entries.identifier(pair).urn}> a skos:Concept ;"
        for language, term in zip(entries.languages, pair.terms, strict=True):
            yield f"  skos:prefLabel {quote(term)}@{language} ;"
        yield f'  skos:editorialNote "{provenance(pair)}"@en ;'
        yield f"  skos:inScheme <{_SCHEME}> ;\n  skos:topConceptOf <{_SCHEME}> ."


def _rdf_xml(entries: Entries) -> Iterator[str]:
    yield f'<?xml version="1.0" encoding="UTF-8"?>\n<rdf:RDF xmlns:rdf="{_RDF}" xmlns:skos="{_SKOS}">'
    yield f'  <skos:ConceptScheme rdf:about="{_SCHEME}">'
    yield f'    <skos:prefLabel xml:lang="en">{_TITLE}</skos:prefLabel>\n  </skos:ConceptScheme>'
    for pair in entries.pairs:
        yield f'  <skos:Concept rdf:about="{entries.identifier(pair).urn}">'
        for language, term in zip(entries.languages, pair.terms, strict=True):
            yield f'    <skos:prefLabel xml:lang="{language}">{escape(term)}</skos:prefLabel>'
        yield f'    <skos:editorialNote xml:lang="en">{provenance(pair)}</skos:editorialNote>'
        yield f'    <skos:inScheme rdf:resource="{_SCHEME}"/>\n    <skos:topConceptOf rdf:resource="{_SCHEME}"/>'
        yield "  </skos:Concept>"
    yield "</rdf:RDF>"
