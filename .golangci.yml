version: "2"
run:
  tests: true
  build-tags: [integration, gpu]
  timeout: 30m
linters:
  default: standard
  enable: [bodyclose, depguard, errorlint, gocognit, gocritic, lll, misspell, nilerr, unconvert, usestdlibvars]
  exclusions:
    presets: [std-error-handling]
    rules:
      # Neither a marker nor a field with its tag can be wrapped.
      - {linters: [lll], path: ^api/, source: '// \+kubebuilder:|`json:"'}
      # An example's output is compared line by line.
      - {linters: [lll], path: example_test\.go$, source: '^\s*// '}
  settings:
    # The layers, from the bottom. docs/architecture.md has the picture.
    depguard:
      rules:
        public-and-diag:
          list-mode: lax
          files: ["**/api/v1alpha1/*.go", "**/admission/*.go", "**/validator/*.go", "**/internal/diag/**",
            "**/internal/buildinfo/**", "**/internal/lazyregexp/**", "!$test"]
          deny: [{pkg: github.com/willrun/willrun/internal/, desc: "it is not in a lower layer"}]
        kinds:
          list-mode: lax
          files: ["**/internal/apis/**", "**/internal/kinds/**", "**/internal/machines/**", "!$test"]
          deny: [{pkg: github.com/willrun/willrun/internal/, desc: "it is not in a lower layer"}]
          allow:
            - github.com/willrun/willrun/internal/lazyregexp
            - github.com/willrun/willrun/internal/apis
            - github.com/willrun/willrun/internal/manifest/yamldoc
        manifest:
          list-mode: lax
          files: ["**/internal/manifest/**", "!$test"]
          deny: [{pkg: github.com/willrun/willrun/internal/, desc: "it is not in a lower layer"}]
          allow:
            - github.com/willrun/willrun/internal/lazyregexp
            - github.com/willrun/willrun/internal/diag
            - github.com/willrun/willrun/internal/apis
            - github.com/willrun/willrun/internal/kinds
            - github.com/willrun/willrun/internal/manifest
        cluster:
          list-mode: lax
          files: ["**/internal/cluster/*.go", "**/internal/cluster/dra/**", "**/internal/cluster/fieldmask/**", "!$test"]
          deny: [{pkg: github.com/willrun/willrun/internal/, desc: "it is not in a lower layer"}]
          allow:
            - github.com/willrun/willrun/internal/lazyregexp
            - github.com/willrun/willrun/internal/diag
            - github.com/willrun/willrun/internal/apis
            - github.com/willrun/willrun/internal/kinds
            - github.com/willrun/willrun/internal/cluster$
        models:
          list-mode: lax
          files: ["**/internal/models/**", "!$test"]
          deny: [{pkg: github.com/willrun/willrun/internal/, desc: "it is not in a lower layer"}]
          allow:
            - github.com/willrun/willrun/internal/lazyregexp
            - github.com/willrun/willrun/internal/apis
            - github.com/willrun/willrun/internal/machines
            - github.com/willrun/willrun/internal/cluster$
            - github.com/willrun/willrun/internal/models$
        workload:
          list-mode: lax
          files: ["**/internal/workload/**", "!$test"]
          deny: [{pkg: github.com/willrun/willrun/internal/, desc: "it is not in a lower layer"}]
          allow:
            - github.com/willrun/willrun/internal/lazyregexp
            - github.com/willrun/willrun/internal/diag
            - github.com/willrun/willrun/internal/apis
            - github.com/willrun/willrun/internal/kinds
            - github.com/willrun/willrun/internal/cluster$
            - github.com/willrun/willrun/internal/manifest/yamldoc
            - github.com/willrun/willrun/internal/workload
        cluster-sources:
          list-mode: lax
          files: ["**/internal/cluster/snapshot/**", "**/internal/cluster/live/**", "**/internal/cluster/strip/**", "!$test"]
          deny: [{pkg: github.com/willrun/willrun/internal/, desc: "it is not in a lower layer"}]
          allow:
            - github.com/willrun/willrun/internal/lazyregexp
            - github.com/willrun/willrun/internal/diag
            - github.com/willrun/willrun/internal/apis
            - github.com/willrun/willrun/internal/kinds
            - github.com/willrun/willrun/internal/machines
            - github.com/willrun/willrun/internal/manifest
            - github.com/willrun/willrun/internal/cluster
            - github.com/willrun/willrun/internal/workload
        rules:
          list-mode: lax
          files: ["**/internal/rules/**", "**/internal/policy/**", "!$test"]
          deny: [{pkg: github.com/willrun/willrun/internal/, desc: "it is not in a lower layer"}]
          allow:
            - github.com/willrun/willrun/internal/lazyregexp
            - github.com/willrun/willrun/internal/diag
            - github.com/willrun/willrun/internal/apis
            - github.com/willrun/willrun/internal/kinds
            - github.com/willrun/willrun/internal/machines
            - github.com/willrun/willrun/internal/models$
            - github.com/willrun/willrun/internal/manifest
            - github.com/willrun/willrun/internal/cluster$
            - github.com/willrun/willrun/internal/cluster/dra
            - github.com/willrun/willrun/internal/cluster/strip
            - github.com/willrun/willrun/internal/workload
            - github.com/willrun/willrun/internal/rules
        engine:
          list-mode: lax
          files: ["**/internal/engine/**", "!$test"]
          deny: [{pkg: github.com/willrun/willrun/internal/, desc: "it is not in a lower layer"}]
          allow:
            - github.com/willrun/willrun/internal/lazyregexp
            - github.com/willrun/willrun/internal/diag
            - github.com/willrun/willrun/internal/apis
            - github.com/willrun/willrun/internal/kinds
            - github.com/willrun/willrun/internal/machines
            - github.com/willrun/willrun/internal/models$
            - github.com/willrun/willrun/internal/manifest$
            - github.com/willrun/willrun/internal/manifest/fix
            - github.com/willrun/willrun/internal/manifest/yamldoc
            - github.com/willrun/willrun/internal/cluster$
            - github.com/willrun/willrun/internal/cluster/dra
            - github.com/willrun/willrun/internal/workload
            - github.com/willrun/willrun/internal/rules
            - github.com/willrun/willrun/internal/policy
            - github.com/willrun/willrun/internal/engine
        cli:
          list-mode: lax
          files: ["**/internal/cli/**", "!$test"]
          deny: [{pkg: github.com/willrun/willrun/internal/, desc: "it is not in a lower layer"}]
          allow:
            - github.com/willrun/willrun/internal/lazyregexp
            - github.com/willrun/willrun/internal/diag
            - github.com/willrun/willrun/internal/apis
            - github.com/willrun/willrun/internal/kinds
            - github.com/willrun/willrun/internal/machines
            - github.com/willrun/willrun/internal/models
            - github.com/willrun/willrun/internal/manifest
            - github.com/willrun/willrun/internal/cluster
            - github.com/willrun/willrun/internal/workload
            - github.com/willrun/willrun/internal/rules
            - github.com/willrun/willrun/internal/policy
            - github.com/willrun/willrun/internal/engine
            - github.com/willrun/willrun/internal/buildinfo
            - github.com/willrun/willrun/internal/cli
        manager:
          list-mode: lax
          files: ["**/internal/manager/**", "!$test"]
          deny: [{pkg: github.com/willrun/willrun/internal/, desc: "it is not in a lower layer"}]
          allow:
            - github.com/willrun/willrun/internal/diag
            - github.com/willrun/willrun/internal/apis
            - github.com/willrun/willrun/internal/kinds
            - github.com/willrun/willrun/internal/manifest
            - github.com/willrun/willrun/internal/cluster
            - github.com/willrun/willrun/internal/workload
            - github.com/willrun/willrun/internal/rules
            - github.com/willrun/willrun/internal/policy
            - github.com/willrun/willrun/internal/engine
            - github.com/willrun/willrun/internal/cli$
            - github.com/willrun/willrun/internal/manager
        node:
          list-mode: lax
          files: ["**/internal/node/**", "!$test"]
          deny: [{pkg: github.com/willrun/willrun/internal/, desc: "it is not in a lower layer"}]
          allow:
            - github.com/willrun/willrun/internal/diag
            - github.com/willrun/willrun/internal/apis
            - github.com/willrun/willrun/internal/cluster$
            - github.com/willrun/willrun/internal/cluster/dra
            - github.com/willrun/willrun/internal/buildinfo
            - github.com/willrun/willrun/internal/machines
            - github.com/willrun/willrun/internal/node
    lll:
      line-length: 120
    gocognit:
      min-complexity: 25
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
formatters:
  enable: [gofmt]
