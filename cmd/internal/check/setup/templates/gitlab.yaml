scopecheck:
  image: [[if .HasGo]]golang:1[[else]]buildpack-deps:scm[[end]]
  rules:
    - if: $CI_PIPELINE_SOURCE == "merge_request_event"
[[- if .HasMany]]
  variables:
    GIT_DEPTH: "0"
[[- end]]
  script:
[[- if .HasGo]]
    - go mod download
[[- end]]
    - curl -fsSL [[.Installer]] | sh -s /usr/local/bin
[[- if .Fetches]]
    - scopecheck fetch [[.Paths]]
[[- end]]
    - scopecheck check [[.Paths]] --baseline [[.Baseline]][[if .HasMany]] --changed-since "$CI_MERGE_REQUEST_DIFF_BASE_SHA"[[end]]
