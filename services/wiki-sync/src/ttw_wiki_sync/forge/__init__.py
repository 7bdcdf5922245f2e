"""The mirror of a run in a Forgejo or Gitea repository."""
