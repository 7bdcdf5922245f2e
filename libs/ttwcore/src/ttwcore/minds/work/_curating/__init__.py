"""How the curator reads a document: its outline, its options and its meaning."""
