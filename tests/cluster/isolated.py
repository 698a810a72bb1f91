"""A real two-node Ray cluster in network namespaces with no route out, for tests and benchmarks.

    python tests/cluster/isolated.py COMMAND...

runs the command on the head node, whose address is in $CLUSTER. When it ends, the namespaces end, and all of Ray
with them.
"""

import os
import secrets
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

HEAD, OTHER, PORT = "192.0.2.1", "192.0.2.2", 6379  # Addresses that are reserved for documentation.
UNSHARE = ["unshare", "--map-root-user", "--net", "--pid", "--mount-proc", "--fork", "--kill-child"]

# To learn its own address, Ray asks the kernel for the route to a public name server. Here it is told instead.
RAY = """
import sys
from ray._private import ray_constants, services
from ray.scripts.scripts import main
address = sys.argv.pop(1)
ray_constants.ENABLE_RAY_CLUSTER, services.node_ip_address_from_perspective = True, lambda *_: address
main()
"""


def available():
    tools = all(map(shutil.which, ("unshare", "nsenter", "ip", "mount")))
    probe = [*UNSHARE, "ip", "link", "add", "one", "type", "veth", "peer", "name", "two"]
    return tools and subprocess.run(probe, capture_output=True, check=False).returncode == 0


def run(*command, **settings):
    with tempfile.TemporaryDirectory() as home:
        # Without this file the head asks the clouds' metadata services where it runs, even with statistics off.
        Path(home, "ray_bootstrap_config.yaml").write_text("{}\n")
        environment = {name: os.environ[name] for name in ("PATH", "PYTHONPATH", "LANG") if name in os.environ} | {
            "HOME": home,
            "OPENBLAS_NUM_THREADS": "1",
            "CLUSTER": f"{HEAD}:{PORT}",
            "RAY_USAGE_STATS_ENABLED": "0",
            "RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER": "0",  # Keeps Ray's other processes from asking for that route.
            "RAY_AUTH_MODE": "token",
            "RAY_AUTH_TOKEN": secrets.token_hex(32),
            "RAY_TMPDIR": home,
        }
        call = [*UNSHARE, sys.executable, __file__, "--inside", *map(str, command)]
        return subprocess.run(call, env=environment, check=False, **settings)


def _inside(command):
    assert os.getpid() == 1, "This must run in its own namespaces."
    # Ray looks up host names. Within this mount namespace, the machine's name server is not even asked.
    (resolver := Path.home() / "resolv.conf").write_text("nameserver 127.0.0.1\n")
    subprocess.run(["mount", "--bind", resolver, "/etc/resolv.conf"], check=True)
    holder = subprocess.Popen(["unshare", "--net", "sh", "-c", "echo; exec sleep 1d"], stdout=subprocess.PIPE)
    holder.stdout.readline()
    subprocess.run(["ip", "link", "add", "wire", "type", "veth", "peer", "wire", "netns", str(holder.pid)], check=True)
    head = ["--head", f"--port={PORT}", "--include-dashboard=false"]
    other = ["nsenter", f"--target={holder.pid}", "--net"]
    for enter, address, role in (([], HEAD, head), (other, OTHER, [f"--address={HEAD}:{PORT}"])):
        for setting in ("link set lo up", f"address add {address}/30 dev wire", "link set wire up"):
            subprocess.run([*enter, "ip", *setting.split()], check=True)
        routes = subprocess.check_output([*enter, "ip", "route"], text=True).splitlines()
        assert [route.split()[0] for route in routes] == ["192.0.2.0/30"], routes
        start = ["start", *role, f"--node-ip-address={address}", "--num-cpus=2", "--disable-usage-stats"]
        start.append(f"--object-store-memory={2 * 10**9}")
        subprocess.run([*enter, sys.executable, "-c", RAY, address, *start], check=True, stdout=subprocess.DEVNULL)
    return subprocess.call(command)


if __name__ == "__main__":
    sys.exit(_inside(sys.argv[2:]) if sys.argv[1] == "--inside" else run(*sys.argv[1:]).returncode)
