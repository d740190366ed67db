version: "2"
run:
  tests: true
  build-tags: [integration, gpu]
  timeout: 30m
linters:
  default: standard
  enable: [bodyclose, errorlint, gocognit, gocritic, lll, misspell, nilerr, unconvert, usestdlibvars]
  exclusions:
    presets: [std-error-handling]
    rules:
      # Neither a marker nor a field with its tag can be wrapped.
      - {linters: [lll], path: ^api/, source: '// \+kubebuilder:|`json:"'}
  settings:
    lll:
      line-length: 120
    gocognit:
      min-complexity: 25
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
formatters:
  enable: [gofmt]
