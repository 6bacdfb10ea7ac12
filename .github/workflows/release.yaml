# A tag vVERSION publishes the archives, their checksums, the install script and the container image.
name: release

on:
  push:
    tags: ["v*"]

permissions:
  contents: write
  packages: write

jobs:
  release:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - name: Hold the tag to plugin.yaml, by which installers find the release
        run: |
          grep --line-regexp --fixed-strings "version: ${GITHUB_REF_NAME#v}" plugin.yaml
      - uses: actions/setup-go@v6
        with:
          go-version-file: go.mod
          cache: false
      - name: Test and build
        run: make test dist REPOSITORY="$GITHUB_SERVER_URL/$GITHUB_REPOSITORY"
      - uses: docker/setup-qemu-action@v3
      - uses: docker/setup-buildx-action@v3
      - name: Publish the image
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          image=ghcr.io/${GITHUB_REPOSITORY,,}
          docker login ghcr.io --username "$GITHUB_ACTOR" --password-stdin <<<"$GH_TOKEN"
          docker buildx build --push --platform linux/amd64,linux/arm64 --file scripts/Dockerfile \
            --label "org.opencontainers.image.source=$GITHUB_SERVER_URL/$GITHUB_REPOSITORY" \
            --tag "$image:${GITHUB_REF_NAME#v}" --tag "$image:latest" dist
      - name: Publish the release
        env:
          GH_TOKEN: ${{ github.token }}
        run: gh release create "$GITHUB_REF_NAME" --verify-tag --generate-notes dist/*
