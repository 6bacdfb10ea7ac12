name: scopecheck
on: pull_request
permissions:
  contents: read
jobs:
  scopecheck:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
[[- if .HasMany]]
          fetch-depth: 0
[[- end]]
[[- if .HasGo]]
      - uses: actions/setup-go@v6
        with:
          go-version-file: go.mod
      - run: go mod download
[[- end]]
      - name: Install scopecheck
        run: |
          curl -fsSL [[.Installer]] | sh -s "$RUNNER_TEMP/bin"
          echo "$RUNNER_TEMP/bin" >>"$GITHUB_PATH"
[[- if .Fetches]]
      - run: scopecheck fetch [[.Paths]]
[[- end]]
      - run: scopecheck check [[.Paths]] --baseline [[.Baseline]] --output github[[if .HasMany]] --changed-since "origin/$GITHUB_BASE_REF"[[end]]
