"""The console as a Hugging Face Space."""

import os
import sys

from ttw_console.main import main

if not os.environ.get("TTW_API_URL"):
    sys.exit("TTW_API_URL: add this variable in the Space's settings: the orchestrator's address")
os.environ.setdefault("TTW_HOST", "0.0.0.0")
# A Space is reached only through the platform's proxy, from a private network.
os.environ.setdefault("TTW_TRUSTED_PROXIES", "10.0.0.0/8,172.16.0.0/12,192.168.0.0/16")
main()
