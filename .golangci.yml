version: "2"
linters:
  default: standard
  enable: [errorlint, misspell, revive, unconvert]
  disable: [govet] # .ci/run runs it by itself
  exclusions:
    presets: [std-error-handling]
formatters:
  enable: [gofmt]
