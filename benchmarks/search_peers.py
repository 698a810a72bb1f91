"""Plain BM25: tantivy as it comes, with no translation."""

import re

import tantivy

SCHEMA = (
    tantivy.SchemaBuilder()
    .add_unsigned_field("number", fast=True)
    .add_text_field("text", stored=True, tokenizer_name="default")
    .build()
)


class PlainBm25:
    def __init__(self, texts, folder):
        folder.mkdir(parents=True)
        index = tantivy.Index(SCHEMA, str(folder))
        with index.writer(num_threads=1) as writer:
            for number, text in enumerate(texts):
                document = tantivy.Document(text=text)
                document.add_unsigned("number", number)
                writer.add_document(document)
        index.reload()
        self.searcher = index.searcher()

    def search(self, query, k=10):
        words = dict.fromkeys(re.findall(r"[^\W_]+", query.lower()))
        any_word = [(tantivy.Occur.Should, tantivy.Query.term_query(SCHEMA, "text", word)) for word in words]
        hits = self.searcher.search(tantivy.Query.boolean_query(any_word), k, count=False).hits
        return self.searcher.fast_field_values("number", [address for _, address in hits])
