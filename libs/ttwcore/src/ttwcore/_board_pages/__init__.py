"""A board as Markdown pages, for the wiki, the forge and the results of `ttw board run`."""
