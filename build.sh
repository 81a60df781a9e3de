#!/usr/bin/env bash
# The one entry point. Building and serving need only Go, which fetches the
# pinned toolchain by itself.
set -euo pipefail
cd "$(dirname "$0")"

usage() {
  cat <<'END'
./build.sh                     write dist/site/, dist/engram and dist/engram.html
./build.sh serve [--addr A]    build, and serve the playground on 127.0.0.1:8080
./build.sh test [STAGE...]     run every check, or those of: lint native wasm browser
./build.sh test release        try the archives, a fresh clone and plain builds
./build.sh package             also write the archives
./build.sh bench [ROW...]      run the benchmarks, or some rows of them
./build.sh examples [NAME...]  train the examples again
./build.sh pictures            make the README's film and the site's card again
./build.sh papers [WORD...]    run the papers' tables again, or some rows of them
./build.sh go ARG...           run go with the toolchain and flags of a release

ENGRAM_ADDRESS=URL ./build.sh ...  says where the site will be, so that a chat can show its picture
ENGRAM_REWRITE=off ./build.sh ...  leaves out scripts/reloop and scripts/slim
END
}

# Everything shipped has the SIMD kernels. The scripts that store figures get gonum
# without its assembly, whose last bits differ by platform.
export GOTOOLCHAIN=go1.27.3 GOEXPERIMENT=simd GOFLAGS="-buildvcs=false -trimpath -tags=noasm"

# ENGRAM_REWRITE=off leaves the wasm programs as Go compiles them, to show
# whether scripts/reloop or scripts/slim is the cause of a fault.
rewriting=${ENGRAM_REWRITE:-on}
if [[ $rewriting != on && $rewriting != off ]]; then
  echo "ENGRAM_REWRITE is '$rewriting', and must be on or off." >&2
  exit 2
fi

# wasm COMMAND... runs a command with Go set to build for the browser. There the
# older encoding/json is half a megabyte less to download.
wasm() { GOOS=js GOARCH=wasm GOEXPERIMENT=${GOEXPERIMENT:+$GOEXPERIMENT,}nojsonv2 "$@"; }

# cli OUTPUT [TAGS] builds the command line for GOOS and GOARCH. The default
# tags put the site inside.
cli() {
  CGO_ENABLED=0 GOAMD64=v1 go build -tags "${2:-noasm,site}" -ldflags="-s -w" -o "$1" ./engine/cmd/engram
}

# modules_of PACKAGE... lists the name and folder of each library that they link.
modules_of() { go list -deps -f '{{with .Module}}{{if not .Main}}{{.Path}} {{.Dir}}{{end}}{{end}}' "$@"; }

# notices prints Go's licence, and those of the libraries listed on its input.
notices() {
  echo "Engram contains the following software."
  { echo "Go $(go env GOROOT)" && sort -u; } | while read -r name folder; do
    printf '\n\n==== %s ====\n\n' "$name"
    find "$folder" -maxdepth 1 -type f \( -iname 'licen[sc]e*' -o -iname 'copying*' -o -iname 'notice*' \) |
      sort | xargs -I{} cat {}
  done
}

# slim COMMAND... runs a command with Go set to build for the browser as scripts/slim does.
slim() {
  if [[ $rewriting == off ]]; then
    wasm "$@"
    return
  fi
  go build -o .cache/ ./scripts/slim
  wasm .cache/slim "$@"
}

# reloop NAME rewrites .cache/linked/NAME.wasm into .cache/wasm/NAME.wasm.
reloop() {
  mkdir -p .cache/wasm
  if [[ $rewriting == off ]]; then
    cp ".cache/linked/$1.wasm" ".cache/wasm/$1.wasm"
    return
  fi
  go build -o .cache/ ./scripts/reloop
  .cache/reloop ".cache/linked/$1.wasm" ".cache/wasm/$1.wasm"
}

# build_worker NAME [slim] builds the web worker as .cache/wasm/NAME.wasm. slim changes
# its size, and nothing that a search runs.
build_worker() {
  "${2:-wasm}" go build -o ".cache/linked/$1.wasm" ./wasm/worker
  reloop "$1"
}

site() {
  go run ./scripts/generate
  # The tag page leaves out the compiler of worlds, which only the worker needs.
  slim go build -tags noasm,page -o .cache/linked/page.wasm ./wasm/page
  reloop page
  build_worker worker slim
  slim go build -o .cache/linked/canvas.wasm ./wasm/canvas
  reloop canvas
  wasm modules_of ./wasm/page ./wasm/worker ./wasm/canvas | notices >.cache/wasm/NOTICES.txt
  go run ./scripts/site -programs .cache/wasm -go "$(go env GOROOT)/lib/wasm/wasm_exec.js" \
    -vugu "$(go list -m -f '{{.Dir}}' github.com/vugu/vugu)/domrender/renderer-js-script.js" \
    -address "${ENGRAM_ADDRESS:-}"
}

build() {
  echo "Building Engram. The first time takes a few minutes." >&2
  site
  rm -rf engine/cmd/engram/site
  cp -R dist/site engine/cmd/engram/site
  cli "dist/engram$(go env GOEXE)"
}

command=${1:-build}
shift || true
case $command in
  build) build ;;
  site) site ;;
  serve) build; exec dist/engram serve "$@" ;;
  test) source scripts/test.sh ;;
  package) source scripts/package.sh ;;
  bench) go run ./scripts/bench "$@" ;;
  bench-prepare) source scripts/bench.sh ;;
  examples) go run ./scripts/examples "$@" ;;
  pictures) site; go run ./scripts/pictures ;;
  papers) cli .cache/engram noasm; go run ./scripts/papers -engram .cache/engram "$@" ;;
  go) exec go "$@" ;;
  help | -h | --help) usage ;;
  *) usage >&2 && exit 2 ;;
esac
