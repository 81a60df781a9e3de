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
          allow: [engram/engine/display, engram/engine/input, engram/engine/num, engram/engine/param, engram/engine/task$, engram/engine/internal/lanes, engram/engine/internal/smoothing, engram/engine/internal/trials, engram/engine/tasks/environment, engram/engine/tasks/internal/, engram/engine/tasks/world/]
          deny: [{pkg: engram/, desc: "a task knows no method and no other task"}]
        methods:
          files: ["${base-path}/engine/methods/**", "!$test"]
          list-mode: lax
          allow: [engram/engine/display, engram/engine/input, engram/engine/num, engram/engine/param, engram/engine/task$, engram/engine/method$, engram/engine/internal/lanes, engram/engine/internal/smoothing, engram/engine/internal/trials, engram/engine/methods/]
          deny: [{pkg: engram/, desc: "a method knows tasks only by their capabilities"}]
        engine:
          files: ["${base-path}/engine/*.go", "!$test"]
          list-mode: lax
          allow: [engram/engine/]
          deny: [{pkg: engram/, desc: "the engine knows no chart and no page"}]
        study-and-command-line:
          files: ["${base-path}/engine/{study,course,load,papers,cmd}/**", "!$test"]
          list-mode: lax
          allow: [engram/engine$, engram/engine/display, engram/engine/input, engram/engine/num, engram/engine/param, engram/engine/task$, engram/engine/method$, engram/engine/study, engram/engine/course, engram/engine/load, engram/engine/papers, engram/chart, engram/lesson/, engram/wasm/demo$, engram/site/hosting]
          deny: [{pkg: engram/, desc: "studies and commands know tasks and methods only by the catalogue"}]
        chart:
          files: ["${base-path}/chart/**", "!$test"]
          list-mode: lax
          deny: [{pkg: engram/, desc: "charts know nothing of Engram"}]
        site:
          files: ["${base-path}/site/**", "!$test"]
          list-mode: lax
          allow: [engram/engine$, engram/lesson$]
          deny: [{pkg: engram/, desc: "the site needs only the engine and the form of a lesson"}]
        page:
          files: ["${base-path}/wasm/**", "!$test"]
          list-mode: lax
          allow: [engram/chart, engram/engine, engram/lesson$, engram/site, engram/wasm/]
          deny: [{pkg: engram/, desc: "the page needs no script"}]
        first-load:
          files: ["${base-path}/wasm/**", "!${base-path}/wasm/internal/workertest/**", "!$test"]
          deny: [{pkg: engram/site/medians, desc: "the page downloads the medians when it needs them"}]
        worker:
          files: ["${base-path}/wasm/{call,playback,picture,recording,worker}/**", "!$test"]
          deny:
            - {pkg: engram/wasm/internal/, desc: "a worker has no page"}
        state:
          files: ["${base-path}/wasm/internal/{activity,device,host,gradebook,lab,puzzle,race,recent,request,settings,share,sketch,upload,words}/**", "!$test"]
          deny:
            - {pkg: github.com/vugu/, desc: "state knows no view"}
            - {pkg: engram/wasm/internal/app, desc: "state knows no view"}
            - {pkg: engram/wasm/internal/bench, desc: "state knows no view"}
            - {pkg: engram/wasm/internal/panel, desc: "state knows no view"}
            - {pkg: engram/wasm/internal/screen, desc: "state knows no view"}
            - {pkg: engram/wasm/internal/widget, desc: "state knows no view"}
        widgets:
          files: ["${base-path}/wasm/internal/widget/**", "!$test"]
          deny:
            - {pkg: engram/engine, desc: "a widget knows no task and no model"}
            - {pkg: engram/wasm/internal/lab, desc: "a widget knows no task and no model"}
        panels:
          files: ["${base-path}/wasm/internal/{bench,panel}/**", "!$test"]
          deny:
            - {pkg: engram/wasm/internal/app, desc: "a panel gets its task, and not the page"}
            - {pkg: engram/wasm/internal/screen, desc: "a panel gets its task, and not the page"}
        panel-table:
          files: ["${base-path}/wasm/internal/{app,bench,screen,shell}/**", "!$test"]
          list-mode: lax
          allow: [engram/wasm/internal/screen/raceview, engram/wasm/internal/screen/landscapeview]
          deny:
            - {pkg: engram/wasm/internal/panel/, desc: "only package parts names a panel or a screen"}
            - {pkg: engram/wasm/internal/screen/, desc: "only package parts names a panel or a screen"}
            - {pkg: engram/wasm/internal/parts, desc: "only package parts names a panel or a screen"}
        browser:
          files: ["${base-path}/wasm/internal/**", "!${base-path}/wasm/internal/{browser,widget}/**"]
          deny:
            - {pkg: engram/wasm/internal/browser, desc: "state reaches the browser through package device"}
            - {pkg: syscall/js, desc: "only package browser calls JavaScript"}
        javascript:
          files: ["$all", "!${base-path}/wasm/**"]
          deny:
            - {pkg: syscall/js, desc: "only wasm/ runs in a browser"}
            - {pkg: github.com/vugu/vugu/js, desc: "only wasm/ runs in a browser"}
        ebiten:
          files: ["$all", "!${base-path}/wasm/canvas/**"]
          deny: [{pkg: github.com/hajimehoshi/ebiten, desc: "only wasm/canvas draws with Ebiten"}]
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
