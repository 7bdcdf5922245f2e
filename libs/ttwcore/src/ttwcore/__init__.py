"""The rules, minds and mesh plumbing that every Thousand Token Wood service shares."""

from ttwcore import _released

_released.install()
