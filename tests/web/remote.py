"""A server and its client on two hosts: network namespaces of this script's own, with a wire and no route out.

It prints what the client met, as JSON.
"""

import json
import os
import subprocess
import sys
import time

import httpx

SERVER, CLIENT = "192.0.2.1", "192.0.2.2"  # Addresses that are reserved for documentation.
NOTE = "The boiler of the new plant feeds its steam to the heat exchanger, and the pump keeps the water moving."


def wired_host():
    """The command that enters a second namespace, which is all that this one can reach."""
    assert os.getpid() == 1, "This must run in its own namespaces."
    holder = subprocess.Popen(["unshare", "--net", "sh", "-c", "echo; exec sleep 1d"], stdout=subprocess.PIPE)
    holder.stdout.readline()
    subprocess.run(["ip", "link", "add", "wire", "type", "veth", "peer", "wire", "netns", str(holder.pid)], check=True)
    there = ["nsenter", f"--target={holder.pid}", "--net"]
    for enter, address in (([], CLIENT), (there, SERVER)):
        for setting in ("link set lo up", f"address add {address}/30 dev wire", "link set wire up"):
            subprocess.run([*enter, "ip", *setting.split()], check=True)
        routes = subprocess.check_output([*enter, "ip", "route"], text=True).splitlines()
        assert [route.split()[0] for route in routes] == ["192.0.2.0/30"], routes
    return there


def visit(link):
    address, token = link.split("/?token=")
    stranger, browser, script = (httpx.Client(base_url=address, timeout=60, trust_env=False) for _ in range(3))
    script.headers["authorization"] = f"Bearer {token}"
    upload = {"url": "/api/workspace/files?name=note.txt", "content": NOTE}
    met = {
        "health": stranger.get("/api/health"),
        "page without the token": stranger.get("/"),
        "look-up without the token": stranger.get("/api/translate?q=boiler"),
        "look-up as localhost": stranger.get("/api/translate?q=boiler", headers={"host": "localhost"}),
        "wrong link": stranger.get(f"/?token={token[::-1]}"),
        "upload without the token": stranger.post(**upload),
        "build without the token": stranger.post("/api/workspace/build"),
        "link": browser.get(link, follow_redirects=True),
        "look-up by the cookie": browser.get("/api/translate?q=boiler"),
        "upload from another site": browser.post(**upload, headers={"origin": "http://example.org"}),
        "upload": browser.post(**upload, headers={"origin": address}),
        "chunks past the limit": script.post("/api/translate", content=iter([b" " * 2**16] * 17)),
        "build": script.post("/api/workspace/build"),
    }
    while script.get("/api/workspace").json()["state"] == "building":
        time.sleep(0.1)
    return {
        "address": address,
        "statuses": {name: response.status_code for name, response in met.items()},
        "too large": met["chunks past the limit"].json(),
        "found": [hit["id"] for hit in script.get("/api/search?q=Kessel").json()["results"]],
    }


if __name__ == "__main__":
    serve = [*wired_host(), sys.executable, "-m", "twinlex", "serve", "--host", SERVER, *sys.argv[1:]]
    server = subprocess.Popen(serve, stdout=subprocess.PIPE, text=True)  # It ends with the namespaces.
    print(json.dumps(visit(server.stdout.readline().split()[-1])))
