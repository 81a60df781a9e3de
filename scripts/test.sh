# shellcheck shell=bash
# ./build.sh test. Each stage stops at its first failure, and none is skipped.

# need PROGRAM PACKAGE installs a missing program where it may, or says what to install.
need() {
  command -v "$1" >/dev/null && return
  if [[ $EUID == 0 ]] && command -v apt-get >/dev/null; then
    apt-get update -qq && DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "$2" >/dev/null
  else
    echo "The tests need $1. Install it (on Debian: apt install $2), and run them again." >&2 && exit 1
  fi
}

# tool PACKAGE@VERSION builds a linter into .cache/bin with the pinned toolchain,
# which alone lets it read the SIMD files. Optimising its hundreds of plug-ins
# would take longer than all the linting.
tool() {
  local name=${1##*/}
  [[ -e .cache/bin/$name ]] && return
  GOFLAGS=-trimpath GOBIN=$PWD/.cache/bin go install -ldflags='-s -w' -gcflags={github.com,google.golang.org}'/...=-N -l -dwarf=false' "$1"
  touch ".cache/bin/$name"
}

modules() {
  need npm npm
  [[ node_modules/.package-lock.json -nt package-lock.json ]] || npm ci --no-audit --no-fund
}

stage_lint() {
  need shellcheck shellcheck
  modules
  tool github.com/golangci/golangci-lint/v2/cmd/golangci-lint@v2.15.0
  tool github.com/rhysd/actionlint/cmd/actionlint@v1.7.12
  go mod tidy -diff
  go -C examples/extending mod tidy -diff
  go run ./scripts/generate -check
  # Each package for the platform that it runs on: natively, Vugu's calls to JavaScript only panic.
  .cache/bin/golangci-lint run --build-tags noasm,browser ./chart/... ./engine/... ./scripts/... ./site/...
  wasm .cache/bin/golangci-lint run --build-tags noasm ./wasm/... ./engine/methods/... ./engine/tasks/...
  (cd examples/extending && ../../.cache/bin/golangci-lint run)
  .cache/bin/actionlint
  shellcheck -x build.sh .ci/run scripts/*.sh scripts/*.sbatch
  npx --no tsc
}

stage_native() {
  need node nodejs
  need python3 python3
  need parallel parallel
  go test ./...
  go -C examples/extending test ./...
  # As after a plain go install: the toolchain at hand, with no SIMD and no flags.
  (unset GOTOOLCHAIN GOEXPERIMENT GOFLAGS && go test -vet=off -short ./engine/...)
}

stage_wasm() {
  need node nodejs
  local run=(go test -exec "$(go env GOROOT)/lib/wasm/go_js_wasm_exec" -run 'EveryBuildGives|Format1' ./engine)
  wasm "${run[@]}"
  GOEXPERIMENT='' wasm "${run[@]}" -short
}

stage_browser() {
  [[ -n ${CHROMIUM:-} ]] || need chromium chromium
  need firefox-esr firefox-esr
  modules
  build
  go test -count=1 -timeout 20m -v -tags noasm,browser ./scripts/e2e
}

export GOGC=400 # From a cold cache, most of the time is the compiler's.
GOFLAGS+=" -vet=off" # The linter vets all code, and go test would do it again for each platform.

[[ $# -gt 0 ]] || set -- lint native wasm browser
for stage; do
  declare -F "stage_$stage" >/dev/null || { usage >&2 && exit 2; }
  echo "== $stage, after $SECONDS s"
  "stage_$stage"
done
echo "== passed in $SECONDS s"
