"""Heat, the Heron's investigations, her verdicts, and exile."""
