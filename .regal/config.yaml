# Every default rule of Regal is an error, except as noted here.
project:
  roots: [policy]

capabilities:
  from:
    # The oldest OPA among the hosts, so that Regal suggests no newer built-in.
    engine: opa
    version: v1.15.1

features:
  remote:
    check-version: false

rules:
  idiomatic:
    # A catalogue row needs `false` where `if` would leave it undefined.
    boolean-assignment:
      level: ignore
    directory-package-mismatch:
      level: error
      exclude-test-suffix: true
      ignore:
        # Users import this folder as data.scopecheck.
        files: ["**/api/**"]
    # The hosts name their entry points themselves.
    no-defined-entrypoint:
      level: ignore
    # An index is a comprehension on purpose: a partial rule grows quadratically.
    prefer-set-or-object-rule:
      level: ignore
    # `make entry` writes every table alike.
    single-item-in:
      level: error
      ignore:
        files: ["**/programs/*/derived.rego"]
  imports:
    # It takes the import of a parent package for that of one's own.
    pointless-import:
      level: ignore
    unresolved-reference:
      level: error
      except-paths: ["data.inventory", "data.inventory.**"]
      ignore:
        # These read what conftest's --data gives.
        files: ["**/api/host/**", "**/main/main_test.rego"]
  performance:
    # `with input as` is how a host hands the library its objects, and the catalogue a container.
    with-outside-test-context:
      level: ignore
  style:
    # Functions read the shared indexes instead of having them passed down.
    external-reference:
      level: ignore
    prefer-snake-case:
      level: error
      ignore:
        # It names the settings' keys.
        files: ["**/api/host/settings/settings.rego"]
    # It takes a plain look-up, table[key], for iteration.
    prefer-some-in-iteration:
      level: ignore
    line-length:
      level: error
      max-line-length: 140
      non-breakable-word-threshold: 80
      ignore:
        # A catalogue entry is a table with one row a line, as is what `make tables` writes. A test quotes whole messages.
        files: ["**/programs/**", "**/builtin.rego", "**/bootstrap.rego", "*_test.rego"]
    rule-length:
      level: error
      max-rule-length: 30
      max-test-rule-length: 60
      except-empty-body: true
      ignore:
        files: ["**/programs/**"]
