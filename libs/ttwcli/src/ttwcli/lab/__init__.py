"""What `ttw eval` and `ttw train` do."""
