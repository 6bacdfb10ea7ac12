version: "2"

run:
  build-tags: [e2e]

linters:
  default: standard
  enable:
    - bodyclose
    - copyloopvar
    - depguard
    - dupl
    - durationcheck
    - errname
    - errorlint
    - gocognit
    - gocritic
    - intrange
    - misspell
    - modernize
    - nilerr
    - noctx
    - nolintlint
    - predeclared
    - revive
    - thelper
    - unconvert
    - unparam
    - usestdlibvars
    - usetesting
    - wastedassign
  settings:
    # A package imports only from its own folder and from the rows below it. docs/architecture.md has the rows.
    depguard:
      rules:
        model:
          files: ["**/cmd/internal/model/**", "!$test"]
          allow: [&model scopecheck/cmd/internal/model]
          <<: &row
            list-mode: lax
            deny: [{pkg: scopecheck/cmd/internal, desc: it is not in a lower row}]
        config:
          files: ["**/cmd/internal/config/**", "!$test"]
          allow: [&config scopecheck/cmd/internal/config, *model]
          <<: *row
        safefs:
          files: ["**/cmd/internal/safefs/**", "!$test"]
          allow: [&safefs scopecheck/cmd/internal/safefs, *model]
          <<: *row
        shell:
          files: ["**/cmd/internal/shell/**", "!$test"]
          allow: [&shell scopecheck/cmd/internal/shell, *config, *safefs, *model]
          <<: *row
        source:
          files: ["**/cmd/internal/source/**", "!$test"]
          allow: [&source scopecheck/cmd/internal/source, *shell, *config, *safefs, *model]
          <<: *row
        facts:
          files: ["**/cmd/internal/facts/**", "!$test"]
          allow: [&facts scopecheck/cmd/internal/facts, *source, *shell, *config, *safefs, *model]
          <<: *row
        derive:
          files: ["**/cmd/internal/derive/**", "!$test"]
          allow: [&derive scopecheck/cmd/internal/derive, *source, *shell, *config, *safefs, *model]
          <<: *row
        remote:
          files: ["**/cmd/internal/remote/**", "!$test"]
          allow: [scopecheck/cmd/internal/remote, *source, *shell, *config, *safefs, *model]
          <<: *row
        policy:
          files: ["**/cmd/internal/policy/**", "!$test"]
          allow: [&policy scopecheck/cmd/internal/policy, *facts, *derive, *source, *shell, *config, *safefs, *model]
          <<: *row
        search:
          files: ["**/cmd/internal/search/**", "!$test"]
          allow: [&search scopecheck/cmd/internal/search, *policy, *facts, *derive, *source, *shell, *config, *safefs, *model]
          <<: *row
        check:
          files: ["**/cmd/internal/check/**", "!$test"]
          allow: [&check scopecheck/cmd/internal/check, *search, *policy, *facts, *derive, *source, *shell, *config, *safefs, *model]
          <<: *row
        query:
          files: ["**/cmd/internal/query/**", "!$test"]
          allow: [&query scopecheck/cmd/internal/query, *search, *policy, *facts, *derive, *source, *shell, *config, *safefs, *model]
          <<: *row
        report:
          files: ["**/cmd/internal/report/**", "!$test"]
          allow: [&report scopecheck/cmd/internal/report, *check, *query, *search, *policy, *facts, *derive, *source, *shell, *config, *safefs, *model]
          <<: *row
        binary:
          files: ["**/cmd/scopecheck/**", "!$test"]
          list-mode: lax
          deny: [{pkg: scopecheck/cmd/internal/dev, desc: it stays out of the binary}]
        # No row may import remote, and of the commands only these two. Nothing else has a use for a client.
        offline:
          files: ["**/cmd/**", "!$test", "!**/cmd/internal/dev/**", "!**/cmd/internal/remote/**", "!**/cmd/scopecheck/fetch.go", "!**/cmd/scopecheck/snapshot.go"]
          list-mode: lax
          deny:
            - {pkg: scopecheck/cmd/internal/remote, desc: &offline only fetch and snapshot open a connection}
            - {pkg: crypto/tls, desc: *offline}
            - {pkg: oras.land, desc: *offline}
            - {pkg: k8s.io/client-go/rest, desc: *offline}
            - {pkg: k8s.io/client-go/tools, desc: *offline}
    gocognit:
      min-complexity: 25
    nolintlint:
      require-explanation: true
      require-specific: true
  exclusions:
    # Errors of Close and of printing need no check.
    presets: [std-error-handling]

formatters:
  enable: [gofmt, goimports]
  settings:
    goimports:
      local-prefixes: [scopecheck]

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
