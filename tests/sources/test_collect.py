"""Every address here belongs to a server that the test itself starts on loopback."""

import email.utils
import gzip
import json
import threading
import time
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from sources.samples import GERMAN, pdf

from twinlex.errors import InputError
from twinlex.sources import fetch
from twinlex.sources.collect import collect
from twinlex.sources.read import read_documents

BODY = "Das Wälzlager überträgt die Kräfte von der Welle auf das Gehäuse und wird dabei mit Fett geschmiert. "


def article(title):
    return (
        f'<html><head><title>{title} | Journal</title></head><body><nav><a href="/">Startseite Impressum</a></nav>'
        f"<article><h1>{title}</h1><p>{BODY * 3}</p><p>Ein zweiter Absatz zu {title}.</p></article></body></html>"
    )


def rss(*links):
    date = "<pubDate>Wed, 31 Mar 2021 08:00:00 +0200</pubDate>"
    return f"<rss><channel>{''.join(f'<item><link>{link}</link>{date}</item>' for link in links)}</channel></rss>"


def sitemap(*links, root="urlset", entry="url"):
    entries = "".join(f"<{entry}><loc>{link}</loc></{entry}>" for link in links)
    return f'<?xml version="1.0"?><{root} xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">{entries}</{root}>'


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.requests.append((self.path, time.monotonic()))
        page = self.server.pages.get(self.path, (404, {}, ""))
        page = page.pop(0) if isinstance(page, list) else page
        with suppress(OSError):
            if callable(page):
                return page(self.wfile)
            status, headers, body = page if isinstance(page, tuple) else (200, {}, page)
            body = body.encode() if isinstance(body, str) else body
            self.send_response(status)
            for name, value in ({"Content-Type": "text/html", "Content-Length": len(body)} | headers).items():
                self.send_header(name, value)
            self.end_headers()
            self.wfile.write(body)
        return None

    def log_message(self, *_):
        pass


@pytest.fixture
def serve(monkeypatch):
    monkeypatch.setenv("no_proxy", "*")
    servers = []

    def start(pages):
        server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        server.pages, server.requests, server.url = pages, [], f"http://127.0.0.1:{server.server_port}"
        server.paths = lambda: [path for path, _ in server.requests]
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        servers.append(server)
        return server

    yield start
    for server in servers:
        server.shutdown()
        server.server_close()


@pytest.fixture
def out(tmp_path):
    return tmp_path / "journal.jsonl"


def titles(out):
    return [json.loads(line)["title"] for line in out.read_bytes().splitlines()]


def test_a_feed_becomes_documents_and_a_second_run_fetches_only_what_is_new(serve, out, cli):
    image = (200, {"Content-Type": "image/png"}, b"\x89PNG")
    site = serve({"/feed": rss("/a", "/a#more", "/old", "/logo"), "/a": article("Lager"), "/logo": image})
    site.pages |= {"/old": (301, {"Location": "/b"}, ""), "/b": article("Welle"), "/c": article("Nabe")}
    done = cli("collect", f"{site.url}/feed", "--out", out, "--delay", 0, "--json")
    assert json.loads(done.stdout) == {"new": 2, "known": 0, "skipped": {"of another format": [f"{site.url}/logo"]}}
    first, second = read_documents(out)
    assert (first.title, first.url, first.date, first.language) == ("Lager", f"{site.url}/a", "2021-03-31", "de")
    assert first.text.startswith("Lager\nDas Wälzlager") and "Impressum" not in first.text
    assert second.url == f"{site.url}/b"

    site.pages["/feed"] = rss("/c", "/a", "/old", "/logo")
    site.requests.clear()
    assert collect(f"{site.url}/feed", out, delay=0).new == 1
    assert site.paths() == ["/robots.txt", "/feed", "/c"]
    assert titles(out) == ["Lager", "Welle", "Nabe"]


def test_a_home_page_leads_to_its_feed_and_sitemaps(serve, out):
    site = serve({f"/{name}": article(name) for name in "abc"})
    site.pages |= {
        "/": '<html><head><link rel="alternate" type="application/atom+xml" href="/atom"></head></html>',
        "/robots.txt": f"Sitemap: {site.url}/index.xml",
        "/atom": '<feed xmlns="http://www.w3.org/2005/Atom"><entry><link rel="replies" href="/x"/><link href="/a"/>'
        "</entry></feed>",
        "/index.xml": sitemap(f"{site.url}/map.xml.gz", f"{site.url}/index.xml", root="sitemapindex", entry="sitemap"),
        "/map.xml.gz": gzip.compress(sitemap(f"{site.url}/b", f"{site.url}/c", f"{site.url}/a").encode()),
    }
    assert collect(site.url, out, delay=0).skipped == {}
    assert titles(out) == ["a", "b", "c"]


def test_a_home_page_without_either_gives_its_links(serve, out):
    site = serve({"/": '<html><body><p><a href="a">Neu</a><a href="mailto:x">Post</a></p>', "/a": article("a")})
    assert collect(site.url, out, delay=0).skipped == {}
    assert titles(out) == ["a"]


def test_lists_of_addresses_and_the_limit(serve, out, tmp_path):
    site = serve({f"/{name}": article(name).encode("cp1252") for name in "abc"})
    site.pages["/list.txt"] = f"{site.url}/b\n{site.url}/c\n"
    (tmp_path / "urls.txt").write_text(f"# Journals\r\n{site.url}/a\r\n\r\n{site.url}/list.txt", encoding="utf-16")
    assert [collect(tmp_path / "urls.txt", out, delay=0, limit=2).new for _ in range(3)] == [2, 1, 0]
    assert "Wälzlager" in out.read_text(encoding="utf-8")


def test_robots_rules_hold_for_links_and_redirects(serve, out):
    site = serve({"/feed": rss("/a", "/private/b", "/c.php?id=1", "/d"), "/a": article("a")})
    site.pages["/robots.txt"] = "User-agent: *\nDisallow: /private/\nDisallow: /*.php"
    site.pages["/d"] = (302, {"Location": "/private/d"}, "")
    assert len(collect(f"{site.url}/feed", out, delay=0).skipped["forbidden by robots.txt"]) == 3
    assert site.paths() == ["/robots.txt", "/feed", "/a", "/d"]


def test_a_failing_robots_file_forbids_everything(serve, out):
    site = serve({"/robots.txt": (500, {}, ""), "/a": article("a")})
    with pytest.raises(InputError, match="Nothing could be collected"):
        collect([f"{site.url}/a", f"{site.url}/b"], out, delay=0)
    assert site.paths() == ["/robots.txt"]


def test_no_link_or_redirect_leaves_the_hosts_given(serve, out, tmp_path):
    other = serve({"/x": article("x")})
    local = tmp_path / "local.html"
    local.write_text(article("local"), encoding="utf-8")
    site = serve({"/a": article("a"), "/away": (302, {"Location": f"{other.url}/x"}, "")})
    site.pages["/file"] = (302, {"Location": local.as_uri()}, "")
    disguised = other.url.replace("//", f"//127.0.0.1:{site.server_port}@")
    site.pages["/feed"] = rss(f"{other.url}/x", "/away", "/file", local.as_uri(), f"{disguised}/x", "/a")
    assert len(collect(f"{site.url}/feed", out, delay=0).skipped["on another host"]) == 3
    assert other.requests == [] and titles(out) == ["a"]


@pytest.mark.parametrize(("delay", "robots"), [(0.15, ""), (0, "User-agent: *\nCrawl-delay: 0.15")])
def test_requests_keep_their_distance(serve, out, delay, robots):
    site = serve({"/robots.txt": robots, "/a": article("a"), "/b": article("b")})
    collect([f"{site.url}/a", f"{site.url}/b"], out, delay=delay)
    (_, first), (_, second), (_, third) = site.requests
    assert min(second - first, third - second) >= 0.15


def test_retry_after_is_waited_for_or_ends_the_run(serve, out):
    tomorrow = email.utils.formatdate(time.time() + 86_400, usegmt=True)
    site = serve({"/a": [(429, {"Retry-After": "1"}, ""), article("a")], "/b": (503, {"Retry-After": tomorrow}, "")})
    result = collect([f"{site.url}/{name}" for name in "abc"], out, delay=0)
    assert site.paths() == ["/robots.txt", "/a", "/a", "/b"]
    assert site.requests[2][1] - site.requests[1][1] >= 1
    assert (result.new, result.skipped) == (1, {"postponed": [f"{site.url}/b"]})


def test_sizes_times_and_redirects_are_capped(serve, out, monkeypatch):
    monkeypatch.setattr(fetch, "PAGE_BYTES", 100_000)
    monkeypatch.setattr(fetch, "REQUEST_SECONDS", 1.0)

    def endless(connection):
        connection.write(b"HTTP/1.0 200 OK\r\n\r\n")
        while True:
            connection.write(b"x" * 10_000)

    def trickle(connection):
        connection.write(b"HTTP/1.0 200 OK\r\nX-Slow: ")
        for _ in range(100):
            connection.write(b"x")
            time.sleep(0.05)

    site = serve({"/endless": endless, "/trickle": trickle, "/loop": (302, {"Location": "/loop"}, "")})
    site.pages["/packed"] = (200, {"Content-Encoding": "gzip"}, gzip.compress(b" " * 5_000_000))
    site.pages["/cut"] = (200, {"Content-Length": 90_000}, article("cut"))
    site.pages["/a"] = article("a")
    skipped = collect([site.url + path for path in site.pages], out, delay=0).skipped
    assert {reason: [url.removeprefix(site.url) for url in urls] for reason, urls in skipped.items()} == {
        "past a limit": ["/endless", "/loop", "/packed"],
        "not reachable": ["/trickle", "/cut"],
    }
    assert titles(out) == ["a"]


def test_half_a_record_of_a_killed_run_is_fetched_again(serve, out):
    site = serve({"/a": article("a"), "/b": article("b")})
    collect([f"{site.url}/a", f"{site.url}/b"], out, delay=0)
    out.write_bytes(out.read_bytes()[:-40])
    assert collect([f"{site.url}/a", f"{site.url}/b"], out, delay=0).new == 1
    assert titles(out) == ["a", "b"]


def test_bad_arguments_are_refused_before_any_request(serve, out):
    site = serve({})
    out.write_text("my notes")
    with pytest.raises(InputError, match="line 1: not a JSON record"):
        collect(site.url, out)
    with pytest.raises(InputError, match="journal is no address"):
        collect([site.url, "journal"], out)
    assert out.read_text() == "my notes" and site.requests == []


def test_denied_pages_do_not_block_the_rest_of_a_feed(serve, out):
    paid = {f"/paid{number}": (403, {}, "") for number in range(8)}
    site = serve(paid | {"/feed": rss(*paid, "/a"), "/a": article("a")})
    assert len(collect(f"{site.url}/feed", out, delay=0).skipped["denied"]) == 8 and titles(out) == ["a"]
    site.pages["/paid7"] = article("free now")
    assert collect(f"{site.url}/feed", out, delay=0).new == 1


def test_failing_pages_end_a_run_and_come_last_in_the_next(serve, out):
    broken = {f"/broken{number}": (500, {}, "") for number in range(5)}
    site = serve(broken | {"/feed": rss(*broken, "/a"), "/a": article("a")})
    with pytest.raises(InputError, match="5 not reachable"):
        collect(f"{site.url}/feed", out, delay=0)
    assert "/a" not in site.paths()
    assert collect(f"{site.url}/feed", out, delay=0).new == 1


@pytest.mark.parametrize("start", ["/de/", "/en-gb/index.html", "/technik/neues"])
def test_an_overview_is_no_article(serve, out, start):
    teasers = "".join(f'<h2><a href="{name}">Über {name}</a></h2><p>{BODY}</p>' for name in "abc")
    site = serve({f"/artikel/{name}": article(name) for name in "abc"})
    site.pages[start] = f'<html><head><base href="/artikel/"></head><body>{teasers}<a href="/en/">English</a></body>'
    site.pages["/en/"] = article("Welcome")
    collect(site.url + start, out, delay=0)
    assert titles(out) == ["a", "b", "c"]


def test_an_article_that_ends_with_teasers_is_one(serve, out):
    teasers = "".join(f'<h3><a href="/{name}">Über {name}</a></h3>' for name in "bcd")
    site = serve({"/a": article("a").replace("</article>", f"</article>{teasers}")})
    collect(f"{site.url}/a", out, delay=0)
    assert titles(out) == ["a"]


def test_pdfs_of_feeds_and_articles(serve, out):
    def file(title, pages=1):
        return (
            200,
            {"Content-Type": "application/octet-stream"},
            pdf([[f"{'A' * n} {GERMAN}"] for n in range(pages)], title),
        )

    site = serve({"/1.pdf": file("listed"), "/get?id=2": file("enclosed"), "/3.pdf": file("long", 21)})
    site.pages["/a"] = article("a").replace("</article>", '<p>Der <a href="3.pdf">Bericht</a></p></article>')
    site.pages["/feed"] = rss("/1.pdf", "/a").replace(
        "</item>", '<enclosure url="/get?id=2" type="application/pdf"/></item>', 1
    )
    assert collect(f"{site.url}/feed", out, delay=0, limit=3).new == 4
    assert titles(out) == ["listed", "enclosed", "a", *(f"long, p. {page}" for page in range(1, 22))]
    assert collect(f"{site.url}/feed", out, delay=0).new == 0


def test_xml_base_and_nested_sitemaps(serve, out):
    site = serve({"/2021/03/a": article("a"), "/b": article("b"), "/map5": sitemap("/b")})
    site.pages["/atom"] = '<feed xml:base="/2021/"><entry xml:base="03/"><link href="a"/></entry></feed>'
    site.pages |= {f"/map{n}": sitemap(f"/map{n + 1}", root="sitemapindex", entry="sitemap") for n in range(5)}
    collect([f"{site.url}/atom", f"{site.url}/map0"], out, delay=0)
    assert titles(out) == ["a", "b"]


@pytest.mark.parametrize(
    ("encoding", "header", "meta"),
    [("iso-8859-15", "iso-8859-15", "koi8-r"), ("iso-8859-15", "", "ISO-8859-15"), ("utf-8", "iso-8859-1", "")],
)
def test_declared_character_sets(serve, out, encoding, header, meta):
    page = article("5 € für Öl").replace("<head>", f'<head><meta charset="{meta}">').encode(encoding)
    site = serve({"/a": (200, {"Content-Type": "text/html" + f"; charset={header}" * bool(header)}, page)})
    collect(f"{site.url}/a", out, delay=0)
    assert titles(out) == ["5 € für Öl"]


@pytest.mark.parametrize("location", ["/w%C3%A4rme", "/wärme".encode().decode("latin-1")])
def test_a_location_is_encoded_once(serve, out, location):
    site = serve({"/a": (301, {"Location": location}, ""), "/w%C3%A4rme": article("a")})
    assert collect(f"{site.url}/a", out, delay=0).new == 1


@pytest.mark.parametrize("redirected", [False, True])
def test_robots_rules_hold_with_status_203_and_from_another_host(serve, out, redirected):
    rules = (203, {}, "User-agent: *\nDisallow: /b")
    other = serve({"/rules.txt": rules})
    site = serve({"/a": article("a"), "/b": article("b")})
    site.pages["/robots.txt"] = (301, {"Location": f"{other.url}/rules.txt"}, "") if redirected else rules
    collect([f"{site.url}/a", f"{site.url}/b"], out, delay=0)
    assert titles(out) == ["a"] and other.paths() == ["/rules.txt"] * redirected


def test_a_public_robots_file_does_not_lead_into_the_local_network(serve, out, monkeypatch):
    inside = serve({})
    site = serve({"/robots.txt": (301, {"Location": f"{inside.url}/x"}, ""), "/a": article("a")})
    is_local = fetch._is_local
    monkeypatch.setattr(fetch, "_is_local", lambda url: not url.startswith(f"{site.url}/") and is_local(url))
    with pytest.raises(InputError, match="Nothing could be collected"):
        collect(f"{site.url}/a", out, delay=0)
    assert inside.requests == []
