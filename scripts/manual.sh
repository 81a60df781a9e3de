#!/usr/bin/env bash
# manual.sh FOLDER copies the README, the changelog and the docs into a folder, with the source
# files that the docs link to, so that every link still works there.
set -euo pipefail
folder=$(cd "$1" && pwd)
cd "$(dirname "$0")/.."

linked=$(grep -oh '](\.\./[^)#]*' docs/*.md | sed 's|^](\.\./||' | sort -u)
printf '%s\n' README.md CHANGELOG.md docs "$linked" | tar -cf - -T - | tar -xf - -C "$folder"
