#!/bin/sh
# Installs what is missing, builds, and starts the server.
set -eu
cd "$(dirname "$0")"

needs="NSnipes needs Node.js 20.19 or later, with npm: https://nodejs.org"
if ! command -v node >/dev/null || ! command -v npm >/dev/null; then
  echo "$needs" >&2
  exit 1
fi
if ! node -e 'var v = process.versions.node.split("."); process.exit(v[0] > 20 || (v[0] == 20 && v[1] >= 19) ? 0 : 1)'; then
  echo "$needs (this is $(node --version))" >&2
  exit 1
fi

# npm writes this file at the end of an install. A pruned install has it too, but cannot build.
installed=node_modules/.package-lock.json
if [ ! -f $installed ] || [ package-lock.json -nt $installed ] || [ ! -x node_modules/.bin/tsx ]; then
  echo "Installing..."
  # Errors only: Colyseus declares Node 22, yet runs on 20.
  npm ci --include=dev --ignore-scripts --no-audit --no-fund --loglevel=error >/dev/null
fi

npm run --silent build
exec node dist/server.js
