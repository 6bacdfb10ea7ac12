name: scopecheck
description: Check that workloads get the Kubernetes permissions they need.

inputs:
  path:
    description: The charts, manifests or folders to check, one a line.
    default: .
  args:
    description: Further flags of `scopecheck check`, one a line, such as --values=ci/prod.yaml.
    default: ""
  output:
    description: The report's format. With github, findings appear as annotations.
    default: github

runs:
  using: composite
  steps:
    - id: release
      name: Download scopecheck
      shell: bash
      env:
        # An action from a local path has no repository, and is built.
        ACTION_REPOSITORY: ${{ github.action_repository }}
      run: |
        export SCOPECHECK_REPOSITORY=${ACTION_REPOSITORY:+$GITHUB_SERVER_URL/$ACTION_REPOSITORY}
        status=0
        sh "$GITHUB_ACTION_PATH/scripts/install" --no-build "$RUNNER_TEMP/scopecheck/bin" || status=$?
        if [ "$status" = 2 ]; then echo "absent=true" >>"$GITHUB_OUTPUT"; else exit "$status"; fi
    - uses: actions/setup-go@v6
      if: steps.release.outputs.absent
      with:
        go-version-file: ${{ github.action_path }}/go.mod
        cache: false
    - id: build
      name: Name the build
      if: steps.release.outputs.absent
      shell: bash
      run: |
        cd "$GITHUB_ACTION_PATH"
        sources=$(find cmd policy schema go.mod go.sum plugin.yaml -type f | LC_ALL=C sort | git hash-object --stdin-paths | git hash-object --stdin)
        echo "key=scopecheck-$RUNNER_OS-$RUNNER_ARCH-$sources" >>"$GITHUB_OUTPUT"
    - id: cache
      uses: actions/cache@v4
      if: steps.release.outputs.absent
      with:
        path: ${{ runner.temp }}/scopecheck
        key: ${{ steps.build.outputs.key }}
    - name: Build scopecheck
      if: steps.release.outputs.absent && steps.cache.outputs.cache-hit != 'true'
      shell: bash
      run: make -C "$GITHUB_ACTION_PATH" install PREFIX="$RUNNER_TEMP/scopecheck"
    - name: Check
      shell: bash
      # Inputs arrive as variables, so that the shell never reads them as code.
      env:
        INPUT_PATH: ${{ inputs.path }}
        INPUT_ARGS: ${{ inputs.args }}
        INPUT_OUTPUT: ${{ inputs.output }}
      run: |
        arguments=(--output "$INPUT_OUTPUT")
        while IFS= read -r line; do
          if [ -n "$line" ]; then arguments+=("$line"); fi
        done <<<"$INPUT_ARGS"$'\n'"$INPUT_PATH"
        echo "$RUNNER_TEMP/scopecheck/bin" >>"$GITHUB_PATH"
        "$RUNNER_TEMP/scopecheck/bin/scopecheck" check "${arguments[@]}"
