# Helm 4 takes a post-renderer only as a plugin, and a plugin has one type. This one runs the scopecheck on PATH.
apiVersion: v1
type: postrenderer/v1
name: scopecheck-render
version: 1.0.0
runtime: subprocess
runtimeConfig:
  platformCommand:
    - command: scopecheck
      args: [render, "-"]
