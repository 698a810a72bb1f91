"""A comparison's figures as a web page."""

from collections.abc import Mapping
from functools import partial
from typing import Any

from twinlex.evaluation.statistics import Share
from twinlex.evaluation.tasks import BANDS, CUTS, INTRUDER_SIZES
from twinlex.evaluation.translation import IN_GLOSSARY
from twinlex.lang.codes import language_name
from twinlex.plots.charts import Hits, draw_hits, draw_losses
from twinlex.plots.layout import Point
from twinlex.plots.maps import draw_map
from twinlex.plots.pages import render
from twinlex.plots.style import PHONE_WIDTH
from twinlex.study.methods import METHODS


def report_page(found: Mapping[str, Any]) -> bytes:
    """`found` is what `compare` returns, or its JSON file."""
    methods = [_viewed(name, method) for name, method in found["methods"].items()]
    ranked = sorted(methods, key=lambda method: -method["main"]["mrr"]["value"])
    curves = {
        method["title"]: [
            Hits(part["median_count"], Share(**part["precision"]["10"])) for part in method["own"]["curve"]
        ]
        for method in ranked
        if method["own"]["curve"]
    }
    losses = {
        language_name(language): training["losses"]
        for language in sorted(found["languages"])
        if (training := found["training"].get(f"word2vec-{language}"))
    }
    for method in methods:
        method["maps"] = [
            draw_map([Point(**point) for point in points], found["languages"], width=PHONE_WIDTH)
            for points in method["pictures"].values()
            if points
        ]
    return render(
        "twinlex.study",
        "report.html",
        found=found,
        methods=methods,
        ranked=ranked,
        titles={name: method.title for name, method in METHODS.items()},
        hits=partial(draw_hits, curves, "translation in the first ten") if curves else None,
        losses=partial(draw_losses, losses) if losses else None,
        cuts=list(map(str, CUTS)),
        sizes=list(map(str, INTRUDER_SIZES)),
        bands=BANDS,
        others=[name for name in ranked[0]["own"]["groups"] if name != IN_GLOSSARY and ", " not in name][1:],
        in_glossary=IN_GLOSSARY,
    )


def _viewed(name: str, method: Mapping[str, Any]) -> dict[str, Any]:
    """With shortcuts to the ranking that the model answers by, and to that ranking's main group of terms."""
    own = method["translation"][method["ranking"]]
    return {**method, "name": name, "own": own, "main": own["groups"][own["main"]]}
