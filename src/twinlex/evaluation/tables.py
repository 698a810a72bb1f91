"""Evaluations as tables of text, for the terminal and for spreadsheets."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from twinlex.evaluation.judge import AutomaticCoherence
from twinlex.evaluation.outcomes import RANKINGS
from twinlex.evaluation.ratings import RatedTables
from twinlex.evaluation.similarity import SimilarityScore
from twinlex.evaluation.statistics import Agreement, Share
from twinlex.evaluation.summary import Evaluation
from twinlex.evaluation.tasks import CUTS, INTRUDER_SIZES
from twinlex.evaluation.translation import IN_GLOSSARY, Figures, TranslationScores
from twinlex.storage.spreadsheets import Cell


@dataclass(frozen=True)
class TextTable:
    title: str
    rows: list[list[str]]
    """The first is the header."""
    remark: str = ""

    def __str__(self) -> str:
        widths = [max(map(len, column)) for column in zip(*self.rows, strict=True)]
        lines = (
            "  ".join([row[0].ljust(widths[0]), *map(str.rjust, row[1:], widths[1:])]).rstrip() for row in self.rows
        )
        return "\n".join(filter(None, (self.title, *lines, self.remark)))


def evaluation_tables(evaluation: Evaluation) -> Iterator[TextTable]:
    for scores in evaluation.translation:
        yield _translation(scores)
        if scores.calibration:
            yield _calibration(scores)
    if evaluation.similarity:
        header = ["ratings", "languages", "pairs", "covered", "Spearman", "95%", "Pearson"]
        yield TextTable("Word similarity, over covered pairs", [header, *map(_similarity, evaluation.similarity)])
    if evaluation.coherence:
        yield _automatic(evaluation.coherence)


def rating_tables(rated: RatedTables) -> Iterator[TextTable]:
    raters = f"{len(rated.raters)} rater{'s' * (len(rated.raters) != 1)}"
    for title, kind, table, cuts in (
        ("Coherence: intruders found", "intruder", rated.coherence, INTRUDER_SIZES),
        ("Translation among the k nearest", "translation", rated.translation, CUTS),
    ):
        if table:
            title += f", mean of {raters} (95% interval)"
            yield TextTable(title, _shares(table, cuts), _agreement(rated.agreement[kind]))


def comparison_table(found: Mapping[str, Any]) -> TextTable:
    rows = [["method", *(f"P@{k}" for k in CUTS), "MRR"]]
    for method in found["methods"].values():
        scores = method["translation"][method["ranking"]]
        main = scores["groups"][scores["main"]]
        rows.append([method["title"], *(f"{one['value']:.3f}" for one in (*main["precision"].values(), main["mrr"]))])
    missing = f"Did not run: {', '.join(found['not_run'])}." if found["not_run"] else ""
    return TextTable(f"Translation of {main['n']:,} words of {found['terms']}", rows, missing)


def detail_rows(evaluation: Evaluation) -> Iterator[list[Cell]]:
    """Every term's fate, for finding out why a figure is low."""
    yield ["list", "ranking", "language", "term", "kind", "count", "covered", "rank", "accepted", "answers"]
    for scores in evaluation.translation:
        for outcome in scores.outcomes:
            asked = outcome.question
            yield [
                *(scores.terms, scores.ranking, asked.language, asked.term, asked.kind, outcome.count),
                "yes" if outcome.covered else "no",
                outcome.rank if any(outcome.right) else None,
                " | ".join(asked.accepted),
                " | ".join(answer.term for answer in outcome.answers),
            ]


def _translation(scores: TranslationScores) -> TextTable:
    header = ["terms", "n", "P@1", "95%", "P@3", "P@5", "P@10", "95%", "MRR", "covered", "P@1", "P@10"]
    rows = [[name.replace(f"{scores.main}, ", "  "), *_figures(figures)] for name, figures in scores.groups.items()]
    remark = "Unknown words are misses. The last two columns count covered terms alone."
    if scores.main == IN_GLOSSARY:
        remark += "\nThe model learned from these words, so the figures flatter it. Test it on others, with --terms."
    if scores.overfits:
        inside, outside = (scores.groups[name] for name in (IN_GLOSSARY, scores.main))
        remark += (
            f"\nThe model fits its glossary far better than other words: P@1 {inside.covered_precision[1].value:.2f} "
            f"(median count {inside.covered_median_count:,.0f}) against {outside.covered_precision[1].value:.2f} "
            f"({outside.covered_median_count:,.0f})."
        )
    return TextTable(f"Translation of {scores.terms} by {RANKINGS[scores.ranking]}", [header, *rows], remark)


def _figures(figures: Figures) -> list[str]:
    at, covered = figures.precision, figures.covered_precision
    return [
        f"{figures.n:,}",
        *(_value(at[1]), _interval(at[1]), _value(at[3]), _value(at[5]), _value(at[10]), _interval(at[10])),
        *(_value(figures.mrr), f"{figures.coverage:.0%}", _value(covered[1]), _value(covered[10])),
    ]


def _calibration(scores: TranslationScores) -> TextTable:
    rows = [
        [
            f"{one.low:.1f} to {one.high:.1f}",
            f"{one.right.n:,}",
            f"{one.confidence:.3f}",
            _value(one.right),
            _interval(one.right),
        ]
        for one in scores.calibration
    ]
    header = ["confidence", "answers", "mean", "right", "95%"]
    return TextTable("Calibration, over the first ten answers to every term outside the glossary", [header, *rows])


def _similarity(score: SimilarityScore) -> list[str]:
    found = score.correlation
    figures = (
        [f"{found.spearman:.3f}", f"{found.low:.2f} to {found.high:.2f}", f"{found.pearson:.3f}"]
        if found
        else ["-"] * 3
    )
    languages = "-".join(dict.fromkeys(score.languages))
    return [Path(score.ratings).name, languages, f"{score.n:,}", f"{score.coverage:.0%}", *figures]


def _automatic(coherence: AutomaticCoherence) -> TextTable:
    title = f"Coherence by an automatic judge ({coherence.judge}), not by people: intruders found (95% interval)"
    remark = f"{coherence.skipped:,} tasks held a word that the judge does not know." if coherence.skipped else ""
    return TextTable(title, _shares(coherence.found, INTRUDER_SIZES), remark)


def _shares(table: Mapping[str, Mapping[int, Share]], cuts: tuple[int, ...]) -> list[list[str]]:
    return [["model", *(f"k={k}" for k in cuts)]] + [
        [
            model,
            *(f"{shares[k].value:.2f} ({_interval(shares[k])}) n={shares[k].n}" if k in shares else "-" for k in cuts),
        ]
        for model, shares in table.items()
    ]


def _agreement(found: Agreement | None) -> str:
    if found is None:
        return "Agreement needs two raters on the same task."
    alpha = "" if found.alpha is None else f", Krippendorff's alpha {found.alpha:.2f}"
    return f"Raters agree on {found.observed:.0%} of {found.questions:,} questions{alpha}."


def _value(share: Share) -> str:
    return f"{share.value:.3f}" if share.n else "-"


def _interval(share: Share) -> str:
    return f"{share.low:.2f}-{share.high:.2f}"
