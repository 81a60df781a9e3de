# Tests the playground, and publishes it.
# In the repository's settings, set Pages to deploy from GitHub Actions.
name: Pages

on:
  push:
    branches: [main]
  workflow_dispatch:

permissions:
  contents: read
  pages: read

concurrency:
  group: pages

jobs:
  build:
    runs-on: ubuntu-latest
    timeout-minutes: 45
    # The tests install their browsers as root on Debian. Ubuntu has no firefox-esr, and its chromium is a snap.
    container:
      image: node:22-bookworm
      options: --init --shm-size=2g # Browsers leave orphans, and need more shared memory than Docker's 64 MB.
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: actions/setup-go@v7
        with:
          go-version-file: go.mod
      - name: Test
        run: ./build.sh test
      - id: pages
        uses: actions/configure-pages@v6
      - name: Build the site
        run: ./build.sh site
        env:
          ENGRAM_ADDRESS: ${{ steps.pages.outputs.base_url }}
      - uses: actions/upload-pages-artifact@v5
        with:
          path: dist/site

  deploy:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - id: deployment
        uses: actions/deploy-pages@v5
