# shellcheck shell=bash
# ./build.sh test. Each stage stops at its first failure, and none is skipped.

# needs_of STAGE lists the programs that a stage needs, each as PROGRAM:DEBIAN-PACKAGE.
needs_of() {
  case $1 in
    lint) echo shellcheck:shellcheck npm:npm ;;
    native) echo node:nodejs python3:python3 parallel:parallel ;;
    wasm) echo node:nodejs ;;
    browser)
      echo npm:npm firefox-esr:firefox-esr WebKitWebDriver:webkit2gtk-driver Xvfb:xvfb
      [[ -n ${CHROMIUM:-} ]] || echo chromium:chromium
      ;;
    release) echo git:git zip:zip qemu-aarch64:qemu-user ;;
  esac
}

# start_installing STAGE... installs what the stages lack, or says what to install.
# It works in the background, so that the linters can be compiled meanwhile.
start_installing() {
  local stage need packages=()
  for stage; do
    for need in $(needs_of "$stage"); do
      if ! command -v "${need%:*}" >/dev/null && [[ " ${packages[*]:-} " != *" ${need#*:} "* ]]; then
        packages+=("${need#*:}")
      fi
    done
  done
  # Debian ships the pip of a venv in a package of its own.
  if [[ " $* " == *" native "* ]] && ! command -v micromamba >/dev/null && ! python3 -c 'import ensurepip' 2>/dev/null; then
    packages+=(python3-venv)
  fi
  if [[ ${#packages[@]} -gt 0 ]] && { [[ $EUID != 0 ]] || ! command -v apt-get >/dev/null; }; then
    echo "The tests need more programs. Install them (on Debian: apt install ${packages[*]}), and try again." >&2
    exit 1
  fi
  {
    if [[ ${#packages[@]} -gt 0 ]]; then
      apt-get update -qq
      DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${packages[@]}" >/dev/null
    fi
    if [[ " $* " == *" native "* ]]; then install_gymnasium; fi
  } &
  installer=$!
}

# finish_installing waits for start_installing, and fails if that failed.
finish_installing() {
  [[ -z $installer ]] || wait "$installer"
  installer=
}

# The tests of worlds compare them with this release of Gymnasium, and with its NumPy.
gymnasium_version=1.2.3
export GYMNASIUM_PYTHON=$PWD/.cache/gymnasium/bin/python

# install_gymnasium installs it into .cache, unless it is there already.
install_gymnasium() {
  local folder=$PWD/.cache/gymnasium
  [[ -e $folder/has-$gymnasium_version ]] && return
  rm -rf "$folder"
  if command -v micromamba >/dev/null; then
    micromamba create -y -q -p "$folder" -c conda-forge "gymnasium=$gymnasium_version" >/dev/null
  else
    python3 -m venv "$folder"
    "$folder/bin/pip" install -q "gymnasium==$gymnasium_version"
  fi
  touch "$folder/has-$gymnasium_version"
}

# build_linter PACKAGE@VERSION builds a linter into .cache/bin with the pinned
# toolchain, which alone lets it read the SIMD files. Optimising its hundreds of
# plug-ins would take longer than all the linting.
build_linter() {
  local name=${1##*/}
  [[ -e .cache/bin/$name ]] && return
  GOFLAGS=-trimpath GOBIN=$PWD/.cache/bin go install -ldflags='-s -w' \
    -gcflags={github.com,google.golang.org}'/...=-N -l -dwarf=false' "$1"
  touch ".cache/bin/$name"
}

install_node_modules() {
  [[ node_modules/.package-lock.json -nt package-lock.json ]] || npm ci --no-audit --no-fund
}

stage_lint() {
  build_linter github.com/golangci/golangci-lint/v2/cmd/golangci-lint@v2.15.0
  build_linter github.com/rhysd/actionlint/cmd/actionlint@v1.7.12
  go mod tidy -diff
  go -C examples/extending mod tidy -diff
  go run ./scripts/generate -check
  # Each package is linted for the platform that it runs on, since natively Vugu's calls to JavaScript only panic.
  .cache/bin/golangci-lint run --build-tags noasm,browser,release ./chart/... ./engine/... ./lesson/... ./scripts/... ./site/...
  # The linter compiles the page. With slim's flags, the browser stage finds that work in Go's cache.
  slim .cache/bin/golangci-lint run --build-tags noasm,page ./wasm/... ./engine/methods/... ./engine/tasks/...
  (cd examples/extending && ../../.cache/bin/golangci-lint run)
  finish_installing
  install_node_modules
  .cache/bin/actionlint
  shellcheck -x build.sh .ci/run scripts/*.sh scripts/*.sbatch
  npx --no tsc
}

stage_native() {
  finish_installing
  go test ./...
  go -C examples/extending test ./...
  # A plain go install has the toolchain at hand, with no SIMD and no flags. It must give the same bits.
  (unset GOTOOLCHAIN GOEXPERIMENT GOFLAGS && go test -vet=off -short -run 'EveryBuildGives|Format1' ./engine)
}

# test_as_wasm NAME [FLAG...] checks the engine's digests and old files under Node.
# The test program is built and rewritten as the worker is.
test_as_wasm() {
  local name=$1
  shift
  wasm go test -c -o ".cache/linked/$name.wasm" ./engine
  reloop "$name"
  (
    cd engine || exit
    "$(go env GOROOT)/lib/wasm/go_js_wasm_exec" "../.cache/wasm/$name.wasm" \
      -test.run 'EveryBuildGives|Format1' -test.timeout 10m -test.paniconexit0 "$@"
  )
}

stage_wasm() {
  finish_installing
  # Node uses one core, so the two builds are tested side by side. Building reloop
  # first keeps them from both writing it.
  go build -o .cache/ ./scripts/reloop
  test_as_wasm test-simd &
  local simd=$!
  GOEXPERIMENT='' test_as_wasm test-readable -test.short &
  local readable=$!
  wait "$simd"
  wait "$readable"
}

prepare_for_browsers() {
  finish_installing
  install_node_modules
  build
}

test_in_browsers() { go test -count=1 -timeout 20m -v -tags noasm,browser ./scripts/e2e; }

stage_browser() {
  prepare_for_browsers
  test_in_browsers
}

# stages_side_by_side runs the stages browser, wasm and native. The browser tests often wait
# for a page, so the other two use the idle cores, at a priority that does not disturb them.
# Their report waits in the pipe, and is printed afterwards.
stages_side_by_side() {
  prepare_for_browsers
  nice ./build.sh test wasm native 2>&1 | {
    if test_in_browsers </dev/null; then
      cat
    else
      cat
      echo "== browser failed" >&2
      exit 1
    fi
  }
}

# This stage compiles for many platforms, so it runs only when it is named.
stage_release() {
  finish_installing
  ./build.sh package
  go test -count=1 -timeout 40m -v -tags noasm,release ./scripts/release
}

export CGO_ENABLED=0 # The release is built so, and net/http need not be compiled both ways.
export GOGC=400      # From a cold cache, most of the time is the compiler's.
GOFLAGS+=" -vet=off" # The linter vets all code, and go test would do it again for each platform.
# These two large libraries are never shipped, and optimising them takes longer than all their work.
for library in github.com/chromedp github.com/evanw; do
  GOFLAGS+=" '-gcflags=$library/...=-N -l -dwarf=false'"
done

for stage; do
  declare -F "stage_$stage" >/dev/null || { usage >&2 && exit 2; }
done

trap wait EXIT # A stage that fails must leave nothing running in the background.
installer=
if [[ $# -eq 0 ]]; then
  start_installing lint native wasm browser
  echo "== lint"
  stage_lint
  echo "== browser, with wasm and native beside it, after $SECONDS s"
  stages_side_by_side
else
  start_installing "$@"
  for stage; do
    echo "== $stage, after $SECONDS s"
    "stage_$stage"
  done
fi
echo "== ${*:-all} passed in $SECONDS s"
