"""From a brief to a result: what units do on a hex, and what the curator lets through."""
