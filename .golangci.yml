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
