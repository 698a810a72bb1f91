"""twinlex decide"""

from typing import Annotated

import typer

from twinlex.cli import options
from twinlex.cli.console import print_json, printable
from twinlex.errors import InputError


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
        swapped = any(loaded.languages[place] not in possible for place, (_, possible) in enumerate(scoped))
        texts = [text for text, _ in scoped][:: -1 if swapped else 1]
        loaded.decide(dict(zip(loaded.languages, texts, strict=True)), None if take_back else not reject)
        return
    for decision in loaded.decisions.read(loaded.languages) if loaded.decisions else ():
        if as_json:
            print_json({"terms": decision.terms, "accepted": decision.accepted})
        else:
            print("accepted" if decision.accepted else "rejected", *map(printable, decision.terms.values()), sep="\t")
