"""The cost of a whole turn, beside a bare turn and beside LangGraph, measured in one run."""
