"""The name that `inference` had in release 0.1."""

from ttwlab.evaluation.inference import ask

__all__ = ["ask"]
