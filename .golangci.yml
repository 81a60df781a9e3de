version: "2"
linters:
  default: standard
  enable:
    - copyloopvar
    - depguard
    - errorlint
    - gocognit
    - gocritic
    - intrange
    - misspell
    - modernize
    - nilerr
    - revive
    - unconvert
    - unparam
    - usetesting
  settings:
    # Who may import what. Each entry is a prefix, unless it ends in $.
    depguard:
      rules:
        contract:
          files: ["${base-path}/engine/{display,input,num,param,task,method,internal}/**", "!**/{method,forecast}test/*.go", "!$test"]
          list-mode: lax
          allow: [engram/engine/display, engram/engine/input, engram/engine/num, engram/engine/param, engram/engine/task$]
          deny: [{pkg: engram/, desc: "the contract knows no task and no method"}]
        tasks:
          files: ["${base-path}/engine/tasks/**", "!$test"]
          list-mode: lax
          allow: [engram/engine/display, engram/engine/input, engram/engine/num, engram/engine/param, engram/engine/task$, engram/engine/internal/lanes, engram/engine/tasks/environment, engram/engine/tasks/internal/]
          deny: [{pkg: engram/, desc: "a task knows no method and no other task"}]
        methods:
          files: ["${base-path}/engine/methods/**", "!$test"]
          list-mode: lax
          allow: [engram/engine/display, engram/engine/input, engram/engine/num, engram/engine/param, engram/engine/task$, engram/engine/method$, engram/engine/internal/lanes, engram/engine/methods/]
          deny: [{pkg: engram/, desc: "a method knows tasks only by their capabilities"}]
        engine:
          files: ["${base-path}/engine/*.go", "!$test"]
          list-mode: lax
          allow: [engram/engine/]
          deny: [{pkg: engram/, desc: "the engine knows no chart and no page"}]
        study-and-command-line:
          files: ["${base-path}/engine/{study,cmd}/**", "!$test"]
          list-mode: lax
          allow: [engram/engine$, engram/engine/display, engram/engine/input, engram/engine/num, engram/engine/param, engram/engine/task$, engram/engine/method$, engram/engine/study, engram/chart]
          deny: [{pkg: engram/, desc: "studies and commands know tasks and methods only by the catalogue"}]
        chart:
          files: ["${base-path}/chart/**", "!$test"]
          list-mode: lax
          deny: [{pkg: engram/, desc: "charts know nothing of Engram"}]
        site:
          files: ["${base-path}/site/**", "!$test"]
          list-mode: lax
          allow: [engram/engine$]
          deny: [{pkg: engram/, desc: "the site needs only the engine"}]
        page:
          files: ["${base-path}/wasm/**", "!$test"]
          list-mode: lax
          allow: [engram/chart, engram/engine, engram/site, engram/wasm/]
          deny: [{pkg: engram/, desc: "the page needs no script"}]
        worker:
          files: ["${base-path}/wasm/{call,playback,worker}/**", "!$test"]
          deny:
            - {pkg: engram/wasm/internal/browser, desc: "a worker has no page"}
            - {pkg: engram/wasm/ui, desc: "a worker has no page"}
            - {pkg: engram/wasm/internal/draw, desc: "a worker has no page"}
        javascript:
          files: ["$all", "!${base-path}/wasm/**"]
          deny:
            - {pkg: syscall/js, desc: "only wasm/ runs in a browser"}
            - {pkg: github.com/vugu/vugu/js, desc: "only wasm/ runs in a browser"}
        ebiten:
          files: ["$all", "!${base-path}/wasm/internal/draw/**"]
          deny: [{pkg: github.com/hajimehoshi/ebiten, desc: "only wasm/internal/draw draws with Ebiten"}]
    gocognit:
      min-complexity: 40
  exclusions:
    presets:
      - std-error-handling
formatters:
  enable:
    - gofmt
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
