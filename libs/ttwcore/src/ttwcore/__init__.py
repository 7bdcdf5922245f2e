"""The rules, minds and mesh plumbing that every Thousand Token Wood service shares."""
