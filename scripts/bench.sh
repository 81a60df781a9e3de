# shellcheck shell=bash
# ./build.sh bench-prepare PART COMMIT builds one part of what the benchmarks
# run. scripts/bench calls it for each part that the chosen rows need. COMMIT is
# built with today's toolchain and flags, so that only the code differs.

# unpack COMMIT writes that commit's files to .cache/release.
unpack() {
  local commit
  if ! commit=$(git rev-parse --verify --quiet --end-of-options "$1^{commit}"); then
    if [[ $(git rev-parse --is-shallow-repository) == true ]]; then
      echo "This clone is shallow, and lacks commit $1. Fetch the history with: git fetch --unshallow" >&2
    else
      echo "The git history here has no commit $1." >&2
    fi
    exit 1
  fi
  rm -rf .cache/release
  mkdir -p .cache/release
  git archive "$commit" | tar -x -C .cache/release
}

case ${1:-} in
  browser)
    site
    [[ -d node_modules/neataptic ]] || npm ci --no-audit --no-fund
    GOEXPERIMENT='' build_worker readable
    cat "$(go env GOROOT)/lib/wasm/wasm_exec.js" >.cache/wasm/wasm_exec.js
    ;;
  command-lines)
    unpack "$2"
    cli .cache/bench/today noasm
    (cd .cache/release && cli ../bench/release noasm)
    ;;
  release-worker)
    unpack "$2"
    (
      cd .cache/release || exit
      build_worker worker
    )
    mkdir -p .cache/wasm
    cp .cache/release/.cache/wasm/worker.wasm .cache/wasm/release.wasm
    ;;
  release-site)
    unpack "$2"
    bash .cache/release/build.sh site
    rm -rf .cache/bench/release-site
    mkdir -p .cache/bench
    cp -R .cache/release/dist/site .cache/bench/release-site
    ;;
  site) site ;;
  *) usage >&2 && exit 2 ;;
esac
