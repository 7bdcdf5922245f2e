"""What creatures feel, the pacts that they make, and their social acts."""

from typing import TYPE_CHECKING

from ttwcore._released import moved_from

if not TYPE_CHECKING:
    __getattr__ = moved_from(__name__, "act", "acts")
