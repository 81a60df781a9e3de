# shellcheck shell=bash
# ./build.sh package: the site and the command line as archives, each with the
# licences of what is inside. Those of the command line have the manual too.

if ! command -v zip >/dev/null; then
  echo "Packaging needs zip. Install it, and try again." >&2
  exit 1
fi
build
(cd dist && rm -f engram-site.zip && zip -qr engram-site.zip site)

for target in linux/amd64 linux/arm64 darwin/amd64 darwin/arm64 windows/amd64; do
  (
    export GOOS=${target%/*} GOARCH=${target#*/}
    name=engram-${GOOS/darwin/macos}-$GOARCH
    folder=.cache/package/$name
    rm -rf "$folder"
    mkdir -p "$folder"
    cli "$folder/engram$(go env GOEXE)"
    {
      wasm modules_of ./wasm/page ./wasm/worker ./wasm/canvas
      modules_of ./engine/cmd/engram
    } | notices >"$folder/NOTICES.txt"
    scripts/manual.sh "$folder"
    cd .cache/package || exit
    if [[ $GOOS == windows ]]; then
      rm -f "../../dist/$name.zip"
      zip -qr "../../dist/$name.zip" "$name"
    else
      tar -czf "../../dist/$name.tar.gz" "$name"
    fi
  )
done
go test -count=1 -tags noasm,release ./scripts/release -run ThisMachinesArchive
ls dist/*.zip dist/*.tar.gz
