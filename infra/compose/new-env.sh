#!/bin/sh
# Writes .env (or the file named) from .env.example, with a new secret for each blank.
set -eu
root=$(dirname "$0")/../..
target=${1:-$root/.env}
if [ -e "$target" ]; then
  echo "$target exists, and the volumes may depend on its secrets; move it away to get new ones" >&2
  exit 1
fi
umask 077
tr -d '\r' <"$root/.env.example" | while IFS= read -r line; do
  case $line in
    TTW_*=) printf '%sw%s\n' "$line" "$(od -An -N24 -tx1 /dev/urandom | tr -d ' \n')" ;;
    *) printf '%s\n' "$line" ;;
  esac
done >"$target"
echo "Wrote $target"
