"""What a scout does, through the installed command, in a folder whose name is not ASCII. It runs on any system."""

import importlib
import json
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).parent.parent
sys.path.insert(0, str(ROOT / "tests"))
samples = importlib.import_module("sources.samples")

FILES = {
    "a.pdf": samples.pdf([["The housing of the gearbox is made from a tough and highly wear-", "resistant alloy."]]),
    "b.bib": '@article{a, title = {W{\\"a}lzlager}, year = 2021, abstract = {' + samples.GERMAN + "}}",
    "c.html": f"<h1>Welding</h1><p>{samples.ENGLISH}</p>",
    "d.csv": f"Titel;Text\nNaht;{samples.GERMAN_2}\n".encode("cp1252"),
}


def main(folder: Path) -> None:
    def twinlex(*arguments: str) -> str:
        call = [sys.executable, "-m", "twinlex", *arguments]
        return subprocess.run(call, cwd=folder, stdout=subprocess.PIPE, encoding="utf-8", check=True).stdout

    for language in ("de", "en"):
        shutil.copytree(ROOT / "examples" / language, folder / "documents" / language)
    samples.write(folder / "documents", FILES)

    assert "build" in twinlex("--help") and "--base" in twinlex("build", "--help")
    assert "Löten" in twinlex("suggest", "brazing")
    twinlex("build", "documents", "--base", "starter", "--out", "model")
    assert not (folder / "model" / ".twinlex-work").exists()
    assert "heat pump" in twinlex("translate", "Wärmepumpe", "--model", "model")
    twinlex("index", "documents", "--model", "model", "--out", "index")
    hits = json.loads(twinlex("search", "wear-resistant gearbox housing", "--index", "index", "--json"))["results"]
    assert "documents/a.pdf" in [hit["id"] for hit in hits]
    twinlex("export", "--model", "model", "--format", "xlsx", "--out", "pairs.xlsx")
    assert "heat pump" in twinlex("glossary", "pairs.xlsx", "--json")
    twinlex("plot", "Wärmepumpe", "--model", "model", "--out", "map.svg")
    for module in ("twinlex.web.app", "twinlex.sources.collect"):
        importlib.import_module(module)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory(prefix="Jörg 日本 ") as place:
        main(Path(place))
    print("The main job passes.")
