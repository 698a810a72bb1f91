"""/api/suggest over HTTP beside gensim's most_similar in one language in its own process, and under many clients.

    python benchmarks/serving.py latency --model MODEL [--index INDEX]
    python benchmarks/serving.py load --model MODEL [--index INDEX] [--clients 50] [--seconds 60]

Not named http.py, which would hide Python's own module from every script in this folder.
"""

import argparse
import json
import random
import statistics
import subprocess
import sys
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from http.client import HTTPConnection, HTTPException
from itertools import islice
from urllib.parse import urlencode, urlsplit

import numpy as np
import psutil
from common import TWINLEX

import twinlex

ROUNDS, PER_ROUND = 5, 40


@contextmanager
def server(options):
    """The real command on a free loopback port. Yields its address and its process."""
    given = [f"--{name}={value}" for name in ("model", "index") if (value := getattr(options, name))]
    command = [*TWINLEX, "serve", "--port=0", "--no-uploads", *given]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            yield urlsplit(process.stdout.readline().split()[-1]).netloc, psutil.Process(process.pid)
        finally:
            process.terminate()


def get(connection, route, **parameters):
    connection.request("GET", f"/api/{route}?{urlencode(parameters)}")
    response = connection.getresponse()
    body = response.read()
    if response.status != 200:
        raise HTTPException(f"{response.status} from {route}")
    return json.loads(body)


def draw_terms(model, count):
    """(language, row, spelling) at random, without repeats, so that no cache can help."""
    places = [(space, row) for space in model.spaces for row in range(len(space.vocabulary))]
    return [
        (space.language, row, space.vocabulary.labels[row]) for space, row in random.Random(0).sample(places, count)
    ]


def latency(model, options):
    from gensim.models import KeyedVectors

    peers = {space.language: KeyedVectors(space.matrix.shape[1]) for space in model.spaces}
    for space in model.spaces:
        peers[space.language].add_vectors(list(space.vocabulary.terms), space.matrix)
    print(f"{model}, {model.spaces[0].matrix.shape[1]} dimensions")

    with server(options) as (address, _), closing(HTTPConnection(address)) as connection:
        calls = {
            "gensim most_similar": lambda language, row, term: peers[language].most_similar(row, topn=10),
            "model.suggest": lambda language, row, term: model.suggest(term, k=10),
        }
        routes = ["suggest", "translate", "complete", "map", *(["search"] if options.index else [])]
        for route in routes:
            calls[f"/api/{route}"] = lambda language, row, term, route=route: get(
                connection, route, q=term, k=10, index=False
            )
        if options.index:
            calls["/api/suggest, index"] = lambda language, row, term: get(connection, "suggest", q=term, k=10)
        times = {name: [] for name in calls}
        terms = iter(draw_terms(model, ROUNDS * PER_ROUND * len(calls)))  # No call gains from what another asked.
        for _ in range(ROUNDS):  # In turns, so that drift hits all alike.
            for name, call in calls.items():
                time.sleep(0.15)  # The other process's BLAS threads spin for a while after their last product.
                for term in islice(terms, PER_ROUND):
                    began = time.perf_counter()
                    call(*term)
                    times[name].append(1000 * (time.perf_counter() - began))
    reference = statistics.median(times["gensim most_similar"])
    for name, taken in times.items():
        median, slow = statistics.median(taken), np.percentile(taken, 95)
        print(f"{name:20} median {median:6.2f} ms ({median / reference:.2f}x gensim), 95th percentile {slow:6.2f} ms")


def load(model, options):
    terms = [term for _, _, term in draw_terms(model, 2000)]
    routes = ["suggest"] * 4 + ["translate", "complete", "map", "query", *(["matches"] if options.index else [])]

    def client(seed):
        draw, outcomes = random.Random(seed), Counter()
        with closing(HTTPConnection(address, timeout=60)) as connection:
            while time.monotonic() < end:
                try:
                    get(connection, draw.choice(routes), q=draw.choice(terms))
                    outcomes["answered"] += 1
                except (OSError, HTTPException, ValueError) as error:
                    outcomes[repr(error)] += 1
                    connection.close()
        return outcomes

    with server(options) as (address, process), ThreadPoolExecutor(options.clients) as pool:
        end = time.monotonic() + options.seconds
        outcomes = sum(pool.map(client, range(options.clients)), Counter())
        megabytes = process.memory_info().rss / 2**20
    answered = outcomes.pop("answered", 0)
    print(f"{options.clients} clients for {options.seconds} s: {answered:,} answers, {outcomes.total()} errors")
    print(f"The server holds {megabytes:,.0f} MB.")
    sys.exit(str(dict(outcomes)) if outcomes else 0)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("measure", choices=["latency", "load"])
    parser.add_argument("--model")
    parser.add_argument("--index")
    parser.add_argument("--clients", type=int, default=50)
    parser.add_argument("--seconds", type=int, default=60)
    arguments = parser.parse_args()
    {"latency": latency, "load": load}[arguments.measure](twinlex.load(arguments.model), arguments)
