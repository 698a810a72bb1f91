"""Runs on the head of the isolated cluster, and writes down what it saw."""

import json
import logging
import os
import socket
import sys
from contextlib import nullcontext
from pathlib import Path

import numpy as np
import psutil
import ray
from training.topics import encoded, sentences, topic_purity

import twinlex
from twinlex import progress
from twinlex.cluster import runner

ADDRESS, WORK = os.environ["CLUSTER"], Path(sys.argv[1])
OPTIONS = twinlex.Word2Vec(dim=20, window=4, epochs=3, sample=0)


class Saboteur(logging.Handler):
    """Kills one worker after the first step of a training. This process sees only its own cluster's processes."""

    def __init__(self):
        super().__init__()
        self.victims, self.notes = [], []

    def emit(self, record):
        self.notes.append(record.getMessage())

    def display(self, title, *_):
        def advance(amount=1, detail=""):
            if title.startswith("Training") and not self.victims:
                workers = [one for one in psutil.process_iter(["name"]) if one.info["name"].startswith("ray::Replica")]
                self.victims.append(workers[0].pid)
                workers[0].kill()

        return nullcontext(advance)


def where(number):
    return number, ray.util.get_node_ip_address()


def refusal(action):
    try:
        action()
    except twinlex.TwinlexError as error:
        return str(error)


def main():
    seen = {}
    for language in ("de", "en"):
        (WORK / language).mkdir()
        for part in range(4):
            lines = sentences(20_000, topics=30, words=20, seed=part, prefix=language[0])
            (WORK / language / f"{part}.txt").write_text("\n\n".join(lines))
    sources = {language: WORK / language for language in ("de", "en")}
    (WORK / "broken.jsonl").write_text('{"text": "Ein Satz."}\n{"text": \n')

    with runner(ADDRESS) as machines:
        seen["map"] = list(machines.map(where, range(6)))
        spread, local = machines.ingest(sources, WORK / "corpus"), twinlex.ingest(sources)
        seen["same corpus"] = spread.summary() == local.summary() and all(
            np.array_equal(spread.text(code).tokens, local.text(code).tokens) for code in sources
        )
        seen["broken"] = refusal(lambda: machines.ingest(f"de={WORK}/broken.jsonl", WORK / "nothing"))

        text, saboteur = local.text("de"), Saboteur()
        logging.getLogger("twinlex").addHandler(saboteur)
        with progress.shown_on(saboteur.display):
            vectors = machines.train(text, OPTIONS)
        alone = twinlex.train(local, "de", OPTIONS)
        seen["parallel"] = {
            "workers": vectors.training["workers"],
            "purity": topic_purity(vectors),
            "losses": [one.training["losses"][-1] for one in (vectors, alone)],
            "notes": saboteur.notes,
        }
        small = encoded(sentences(3000))
        seen["each"] = machines.each(lambda _: machines.train(small, OPTIONS).training["workers"], ["de", "en"])

    saboteur = Saboteur()
    logging.getLogger("twinlex").addHandler(saboteur)
    glossary = [(f"d{topic}w{word}", f"e{topic}w{word}") for topic in range(30) for word in range(15)]
    with progress.shown_on(saboteur.display):
        twinlex.build(sources, out=WORK / "model", glossary=glossary, recipe="paper", epochs=3, cluster=ADDRESS)
    answer = twinlex.load(WORK / "model").translate("d7w19", source="de", k=1)
    seen["build"] = {"translation": answer.results[0].term, "notes": saboteur.notes}

    with socket.create_server(("127.0.0.1", 0)) as closed:
        port = closed.getsockname()[1]
    seen["dead address"] = refusal(lambda: runner(f"127.0.0.1:{port}").__enter__())
    seen["bad addresses"] = [refusal(runner(address).__enter__) for address in ("local", "", "head:port")]
    (WORK / "seen.json").write_text(json.dumps(seen))


main()
