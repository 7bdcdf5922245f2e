"""The ttw command and the local stack."""
