"""How good a new model is, by glossary pairs that it never saw, and what would make it better."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

from twinlex.lang.codes import language_name
from twinlex.lexicon.translations import Translations
from twinlex.mapping import Pairs
from twinlex.mapping.quality import QualityReport, Scale
from twinlex.mapping.seeds import FEWEST_TO_SPLIT
from twinlex.sources.detect import FIRST_CLASS

# Higher than for a bare mapping, since spelling alone finds some translations.
_SCALE = Scale(weak=0.15, good=0.4)
_AMPLE_WORDS = 5_000_000
_AMPLE_PAIRS = 300


def quality_report(
    tables: Sequence[Translations], held_out: Pairs, known_pairs: int, words: Mapping[str, int], based: bool
) -> QualityReport:
    ranks = []
    for table, ends in zip(tables, (1, -1), strict=True):
        accepted = defaultdict(set)
        for source, target in zip(*(held_out.source.tolist(), held_out.target.tolist())[::ends], strict=True):
            accepted[source].add(target)
        for source, targets in accepted.items():
            ranks.append(next((rank for rank, row in enumerate(table.rows[source].tolist()) if row in targets), 99))
    advice = _advice(known_pairs, words, based)
    if not ranks:
        needed = f"{FEWEST_TO_SPLIT} glossary pairs that occur in the text" + " and are new to the base" * based
        return QualityReport("untested", f"Quality: not tested, which takes {needed}. {advice}", inherited=based)
    first, top = (sum(rank < cut for rank in ranks) / len(ranks) for cut in (1, 10))
    grade = _SCALE.grade(top)
    text = (
        f"Quality: {grade}. Of {len(ranks)} glossary terms that were held out, {first:.0%} got the listed translation "
        f"first and {top:.0%} among ten. Synonyms that the glossary lacks count as misses. {advice}"
    )
    return QualityReport(grade, text.strip(), {"held_out": len(ranks), "P@1": first, "P@10": top})


def _advice(known_pairs: int, words: Mapping[str, int], based: bool) -> str:
    fewer, more = sorted(words, key=words.__getitem__)
    helps = []
    if words[fewer] < _AMPLE_WORDS / 5 and not based and set(words) == set(FIRST_CLASS):
        helps.append("starting from the bundled model (--base starter)")
    if 2 * words[fewer] > words[more] and words[more] < _AMPLE_WORDS:
        helps.append(f"more text in both languages (there are {words[fewer] + words[more]:,} words)")
    else:
        helps.append(
            f"more {language_name(fewer)} text on the same subjects ({words[fewer]:,} words against {words[more]:,})"
        )
    if known_pairs < _AMPLE_PAIRS and not based:
        helps.append(f"more glossary pairs ({known_pairs} occur in the text, and a few hundred are ample)")
    return f"What would help: {'; '.join(helps)}."
