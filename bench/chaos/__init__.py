"""Plays under load while the mesh is killed, paused and fed repeats, then audits every run."""
