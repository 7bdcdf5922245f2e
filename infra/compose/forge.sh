#!/bin/sh
# Runs Forgejo with no installer page. The first start makes its keys and the user `patron`.
set -eu
: "${FORGE_HOME:?}" "${FORGE_PASSWORD:?}" "${FORGE_ROOT_URL:?}" "${FORGE_WEBHOOK_HOSTS:?}"
program=$(command -v forgejo || command -v gitea)
forge() { "$program" --work-path "$FORGE_HOME" --config "$FORGE_HOME/app.ini" "$@"; }

umask 077
mkdir -p "$FORGE_HOME" "$HOME" "${TMPDIR:-/tmp}"
for key in SECRET_KEY INTERNAL_TOKEN; do
  [ -s "$FORGE_HOME/$key" ] || forge generate secret "$key" >"$FORGE_HOME/$key"
done
{
  printf 'RUN_USER = %s\n' "$(id -un)"
  [ "$(id -u)" != 0 ] || echo 'I_AM_BEING_UNSAFE_RUNNING_AS_ROOT = true'
  cat "$(dirname "$0")/forge.ini"
  printf '[server]\nHTTP_ADDR = %s\nHTTP_PORT = %s\nROOT_URL = %s\n' \
    "${FORGE_HOST:-0.0.0.0}" "${FORGE_PORT:-3000}" "$FORGE_ROOT_URL"
  printf '[security]\nSECRET_KEY_URI = file:%s/SECRET_KEY\nINTERNAL_TOKEN_URI = file:%s/INTERNAL_TOKEN\n' \
    "$FORGE_HOME" "$FORGE_HOME"
  printf '[webhook]\nALLOWED_HOST_LIST = %s\n' "$FORGE_WEBHOOK_HOSTS"
} >"$FORGE_HOME/app.ini"

forge migrate
if ! forge admin user list | grep -qw patron; then
  forge admin user create --admin --username patron --email patron@wood.invalid \
    --password "$FORGE_PASSWORD" --must-change-password=false
fi
unset FORGE_PASSWORD
exec "$program" --work-path "$FORGE_HOME" --config "$FORGE_HOME/app.ini" web
