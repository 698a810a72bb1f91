"""Runs on the head of the isolated cluster, and writes down what it saw."""

import json
import os
import socket
import sys
import threading
from contextlib import contextmanager
from pathlib import Path

import numpy as np
import psutil
import ray
from training.topics import sentences

import twinlex
from twinlex.cluster import runner
from twinlex.corpus import shards

ADDRESS, WORK = os.environ["CLUSTER"], Path(sys.argv[1])
EXAMPLES = Path(__file__).parent.parent.parent / "examples"
OPTIONS = twinlex.Word2Vec(dim=20, window=4, epochs=3, sample=0, threads=1)


@contextmanager
def losing_a_worker(task="_train"):
    """Kills the task's first worker, and yields a list for its id. Only this cluster's processes are visible."""
    victims, over = [], threading.Event()

    def watch():
        while not victims and not over.wait(0.02):
            for one in psutil.process_iter(["name"]):
                if one.info["name"].startswith(f"ray::{task}") and not victims:
                    one.kill()
                    victims.append(one.pid)

    threading.Thread(target=watch).start()
    try:
        yield victims
    finally:
        over.set()


def where(number):
    return number, ray.util.get_node_ip_address()


def learned(model):
    for space in model.spaces:
        table = space.analysis.translations
        yield from (space.matrix, table.rows, table.confidence, space.analysis.associations.links)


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
    records = (json.dumps({"text": line}) for line in sentences(3000, seed=9, prefix="d"))
    (WORK / "large.jsonl").write_text("\n".join(records))
    shards.LEAST_BYTES_TO_CUT, shards._BLOCK_BYTES = 0, 1000
    (WORK / "broken.jsonl").write_text('{"text": "Ein Satz."}\n{"text": \n')

    with runner(ADDRESS) as machines:
        seen["map"] = list(machines.map(where, range(6)))
        spread, local = machines.ingest(sources, WORK / "corpus"), twinlex.ingest(sources)
        seen["same corpus"] = spread.summary() == local.summary() and all(
            np.array_equal(spread.text(code).tokens, local.text(code).tokens) for code in sources
        )
        large = f"de={WORK}/large.jsonl"
        seen["same corpus"] &= np.array_equal(
            machines.ingest(large, WORK / "cut").text("de").tokens, twinlex.ingest(large).text("de").tokens
        )
        seen["broken"] = refusal(lambda: machines.ingest(f"de={WORK}/broken.jsonl", WORK / "nothing"))

        with losing_a_worker() as victims:
            vectors = machines.train(local.text("de"), OPTIONS)
    alone = twinlex.train(local, "de", OPTIONS)
    seen["training"] = {"lost": len(victims), "same": np.array_equal(vectors.matrix, alone.matrix)}

    glossary = [(f"d{topic}w{word}", f"e{topic}w{word}") for topic in range(30) for word in range(15)]
    settings = {"glossary": glossary, "recipe": "paper", "epochs": 3, "threads": 1}
    with losing_a_worker() as victims:
        built = twinlex.build(sources, out=WORK / "model", cluster=ADDRESS, **settings)
    spaces = zip(built.spaces, twinlex.build(local, **settings).spaces, strict=True)
    seen["build"] = {
        "lost": len(victims),
        "same": all(np.array_equal(ours.matrix, theirs.matrix) for ours, theirs in spaces),
        "translation": built.translate("d7w19", source="de", k=1)[0].term,
    }

    local = twinlex.ingest({language: EXAMPLES / language for language in ("de", "en")})
    settings = {"glossary": EXAMPLES / "glossary.csv", "recipe": "fast", "base": "none", "threads": 1}
    with losing_a_worker("_count_view") as victims:
        built = twinlex.build(local, cluster=ADDRESS, **settings)
    seen["ranked build"] = {
        "lost": len(victims),
        "same": all(map(np.array_equal, *map(learned, (built, twinlex.build(local, **settings))))),
    }

    with socket.create_server(("127.0.0.1", 0)) as closed:
        port = closed.getsockname()[1]
    seen["dead address"] = refusal(lambda: runner(f"127.0.0.1:{port}").__enter__())
    seen["bad addresses"] = [refusal(runner(address).__enter__) for address in ("local", "", "head:port")]
    (WORK / "seen.json").write_text(json.dumps(seen))


main()
