# The image holds the binaries of `make dist`: docker build --file scripts/Dockerfile dist
FROM scratch AS archive
ARG TARGETARCH
ADD scopecheck_*_linux_${TARGETARCH}.tar.gz /

# CI jobs need a shell, and fetch needs certificates and git. The mounted repository belongs to another user.
FROM alpine:3.22
RUN apk add --no-cache git && git config --system safe.directory /work
COPY --from=archive /scopecheck /usr/local/bin/
COPY --from=archive /LICENSE /usr/share/licenses/scopecheck/
WORKDIR /work
CMD ["scopecheck", "--help"]
