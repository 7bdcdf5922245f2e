"""The console as a Hugging Face Space."""

import os
import sys
from urllib.parse import urlsplit

from ttw_console.main import main

# The only ports to which Hugging Face lets a Space connect.
OPEN_PORTS = (80, 443, 8080)

if not os.environ.get("TTW_API_URL"):
    sys.exit("TTW_API_URL: add this variable in the Space's settings: the orchestrator's address")
for variable in ("TTW_API_URL", "TTW_WIKI_URL"):
    try:
        address = urlsplit(os.environ.get(variable, ""))
        port = address.port
    except ValueError:
        sys.exit(f"{variable}: must be an address such as https://wood.example")
    if port not in (None, *OPEN_PORTS):
        fault = (
            f"{variable}: a Space can reach only ports 80, 443 and 8080, and not {port}; "
            "put the service behind a proxy on one of those"
        )
        # Hugging Face sets SPACE_ID. Anywhere else the folder is only being tried out.
        if os.environ.get("SPACE_ID"):
            sys.exit(fault)
        print(f"Warning: {fault}", file=sys.stderr, flush=True)
os.environ.setdefault("TTW_HOST", "0.0.0.0")
# A Space is reached only through the platform's proxy, from a private network.
os.environ.setdefault("TTW_TRUSTED_PROXIES", "10.0.0.0/8,172.16.0.0/12,192.168.0.0/16")
main()
