# shellcheck shell=bash
# ./build.sh package: the site and the command line as archives, each with the
# licences of what is inside. Those of the command line have the manual too.

command -v zip >/dev/null || { echo "Packaging needs zip. Install it, and try again." >&2 && exit 1; }
build
(cd dist && rm -f engram-site.zip && zip -qr engram-site.zip site)

for target in linux/amd64 linux/arm64 darwin/amd64 darwin/arm64 windows/amd64; do
  (
    export GOOS=${target%/*} GOARCH=${target#*/}
    name=engram-${GOOS/darwin/macos}-$GOARCH
    rm -rf ".cache/package/$name"
    mkdir -p ".cache/package/$name"
    cli ".cache/package/$name/engram$(go env GOEXE)"
    { wasm modules_of ./wasm/page ./wasm/worker && modules_of ./engine/cmd/engram; } | notices >".cache/package/$name/NOTICES.txt"
    scripts/manual.sh ".cache/package/$name"
    cd .cache/package || exit
    if [[ $GOOS == windows ]]; then
      rm -f "../../dist/$name.zip" && zip -qr "../../dist/$name.zip" "$name"
    else
      tar -czf "../../dist/$name.tar.gz" "$name"
    fi
  )
done
ls dist/*.zip dist/*.tar.gz
