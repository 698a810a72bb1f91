"""twinlex decide"""

import logging
from collections.abc import Sequence
from typing import Annotated

import typer

from twinlex.cli import options
from twinlex.cli.console import print_json, printable
from twinlex.errors import InputError
from twinlex.lang.codes import language_name

log = logging.getLogger("twinlex")


def command(
    terms: Annotated[
        list[str] | None, typer.Argument(metavar="[TERM TERM]", help="A pair, in the order of the model's languages.")
    ] = None,
    reject: Annotated[bool, typer.Option("--reject", help="The pair is wrong.")] = False,
    take_back: Annotated[bool, typer.Option("--take-back", help="Forget the decision about the pair.")] = False,
    model: options.ModelPath = None,
    as_json: options.AsJson = False,
) -> None:
    """Accept or reject a translation, for every command and export. Without terms, list the decisions."""
    from twinlex.model import load

    loaded = load(model)
    if terms or reject or take_back:
        if len(terms or ()) != 2 or (reject and take_back):
            raise InputError('Give two terms, and at most one of --reject and --take-back: decide Welle "drive shaft"')
        scoped = [loaded.parser.scope(term, loaded.languages) for term in terms or ()]
        pair = _by_language(scoped, loaded.languages)
        loaded.decide(pair, None if take_back else not reject)
        done = "Took back" if take_back else "Rejected" if reject else "Accepted"
        log.info("%s: %s.", done, " and ".join(f"{term} ({language_name(code)})" for code, term in pair.items()))
        return
    for decision in loaded.decisions.read(loaded.languages) if loaded.decisions else ():
        if as_json:
            print_json({"terms": decision.terms, "accepted": decision.accepted})
        else:
            print("accepted" if decision.accepted else "rejected", *map(printable, decision.terms.values()), sep="\t")


def _by_language(scoped: list[tuple[str, Sequence[str]]], languages: tuple[str, str]) -> dict[str, str]:
    """In the order given, unless a prefix such as "en:" asks for the other."""
    for order in scoped, scoped[::-1]:
        pair = {code: text for code, (text, possible) in zip(languages, order, strict=True) if code in possible}
        if len(pair) == 2:
            return pair
    raise InputError(f"A pair needs one term for {languages[0]} and one for {languages[1]}.")
