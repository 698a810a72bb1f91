from dataclasses import replace
from itertools import combinations
from xml.etree import ElementTree

import numpy as np
import pytest
from evaluation.toy import model_of, toy_model, word
from matplotlib.backends.backend_agg import FigureCanvasAgg

import twinlex
from twinlex.errors import InputError
from twinlex.plots.labels import separate
from twinlex.plots.layout import Point
from twinlex.plots.maps import draw_map
from twinlex.plots.plot import plot_hits, plot_losses


def texts(path):
    return [element.text for element in ElementTree.parse(path).iter("{http://www.w3.org/2000/svg}text")]


@pytest.mark.parametrize("seed", range(12))
def test_boxes_end_apart_and_on_the_canvas(seed):
    random = np.random.default_rng(seed)
    count = int(random.integers(1, 60))
    places = random.random((count, 2)).round(seed % 3)  # Rounded, many coincide.
    sizes = np.column_stack([random.uniform(20, 250, count), np.full(count, 15)])
    centres, canvas = separate(places, sizes, np.array([300.0, 200.0]))
    assert (centres >= sizes / 2).all()
    assert (centres + sizes / 2 <= canvas + 1e-9).all()
    assert all(
        (abs(centres[i] - centres[j]) >= (sizes[i] + sizes[j]) / 2).any() for i, j in combinations(range(count), 2)
    )


def test_rendered_labels_never_overlap():
    random = np.random.default_rng(0)
    terms = ["Drehmomentschlüssel", "W" * 30, "pin", "Wälzlager", "heat exchanger"] * 12
    points = [Point(term, "de", *random.random(2) ** 4, 0.5, 1, place < 5) for place, term in enumerate(terms)]
    figure = draw_map(points, ("de", "en"))
    FigureCanvasAgg(figure).draw()
    boxes = [text.get_window_extent() for text in figure.axes[0].texts]
    assert len(boxes) == 60
    assert not any(one.overlaps(other) for one, other in combinations(boxes, 2))
    assert all(figure.bbox.contains(*corner) for box in boxes for corner in box.corners())


def test_the_command_draws_the_query_and_its_nearest_of_both_languages(cli, tmp_path):
    toy_model().save(tmp_path / "model")
    done = cli("plot", word("de", 7), "??", "--model", "model", "-k", 5, "--out", "map.svg", cwd=tmp_path)
    drawn = texts(tmp_path / "map.svg")
    assert drawn[:2] == [word("de", 7), word("en", 7)]
    assert drawn[6:] == ["query", "German", "English"]
    assert '"??"' in done.stderr


def test_terms_stay_text_in_every_format(tmp_path):
    odd = ["<script>alert(1)</script>", r"$\frac{a}$", "a & b"]
    model = model_of({"lager": [1, 0.1]}, {term: [1, place] for place, term in enumerate(odd)})
    for ending in ("png", "svg", "html"):
        twinlex.plot(model, "Lager", tmp_path / f"map.{ending}")
    assert (tmp_path / "map.png").read_bytes().startswith(b"\x89PNG")
    assert set(odd) <= set(texts(tmp_path / "map.svg"))
    assert "<script" not in (page := (tmp_path / "map.html").read_text())
    assert page.count("&lt;script&gt;") == 3  # In the wide map, the slim map and the table.


def test_losses_and_hits_are_drawn(tmp_path):
    model = replace(toy_model(), info={"training": {"de": {"losses": [3, 2, 1.5]}, "en": {"losses": [3, 2.5, 2]}}})
    plot_losses(model, tmp_path / "loss.svg")
    assert {"German", "English", "epoch", "3"} <= set(texts(tmp_path / "loss.svg"))
    (tmp_path / "terms.txt").write_text("".join(f"{word('de', i)}\t{word('en', i)}\n" for i in range(100, 300)))
    plot_hits(model, tmp_path / "terms.txt", tmp_path / "hits.svg")
    assert {"first", "in the first ten", "1,000", "100%"} <= set(texts(tmp_path / "hits.svg"))


def test_the_chart_of_hits_tells_of_the_words_that_it_leaves_out(tmp_path):
    (tmp_path / "terms.txt").write_text("".join(f"{word('de', i)}\t{word('en', i)}\n" for i in range(500, 630)))
    plot_hits(toy_model(), tmp_path / "terms.txt", tmp_path / "hits.html")
    assert "Left out: 30 terms with a count of 0." in (tmp_path / "hits.html").read_text()


def test_what_cannot_be_drawn_is_refused_and_leaves_no_file(tmp_path):
    with pytest.raises(InputError, match=r"\.png, \.svg or \.html"):
        twinlex.plot(toy_model(), word("de", 1), tmp_path / "map.gif")
    with pytest.raises(InputError, match="does not know"):
        twinlex.plot(toy_model(), "??", tmp_path / "map.png")
    with pytest.raises(InputError, match="No losses"):
        plot_losses(toy_model(), tmp_path / "loss.png")
    assert not list(tmp_path.iterdir())
