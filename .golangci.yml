version: "2"

linters:
  default: standard
  enable:
    - bidichk
    - copyloopvar
    - durationcheck
    - errorlint
    - gocheckcompilerdirectives
    - makezero
    - misspell
    - nolintlint
    - revive
    - unconvert
  settings:
    errorlint:
      # encoding/json compares errors with == and asserts their types directly.
      # errors.Is and errors.As would also match wrapped errors, which it doesn't.
      comparison: false
      asserts: false
    nolintlint:
      require-explanation: true
      require-specific: true
      # A directive may be needed under only one Go version or build tag.
      allow-unused: true
    revive:
      rules:
        - name: exported
          arguments: [disableStutteringCheck]
        - name: package-comments
        - name: receiver-naming
        - name: unconditional-recursion
    staticcheck:
      checks:
        - all
        - -QF* # optional rewrites, not faults
        - -ST1000 # package comments: revive checks them
        - -ST1003 # initialisms in names
        - -ST1005 # error texts must match encoding/json's
        - -ST102* # comments on exported names: revive checks them
  exclusions:
    presets:
      - std-error-handling
    rules:
      # Tests feed both libraries malformed tags and unsupported types on purpose.
      - path: _test\.go$
        linters: [govet, staticcheck]
        text: ^(structtag|SA1014|SA1026|SA5008|SA9005)
      # These files hold constants that only assembly reads.
      - path: _amd64\.go$
        linters: [unused]
      # Fields of test types are reached only by reflection.
      - path: _test\.go$
        linters: [unused]
        text: ^field

formatters:
  enable:
    - gofmt

issues:
  max-issues-per-linter: 0
  max-same-issues: 0

run:
  allow-parallel-runners: true
