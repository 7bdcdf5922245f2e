# US dollars a second on Modal, as third parties quoted them in 2026. They may be stale:
# `modal billing rates` prints yours, and `ttw cost --prices FILE` reads a copy of this file.
gpus:
  L4: 0.000222
  A10: 0.000306
  L40S: 0.000542
  A100-40GB: 0.000583
  A100-80GB: 0.000694
  H100: 0.001097
core: 0.0000131
memory_gib: 0.00000222
