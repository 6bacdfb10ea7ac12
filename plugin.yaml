name: scopecheck
version: 0.1.0
usage: check that a chart's workloads get the permissions they need
description: Finds, before deployment, workloads that lack the permissions they need.
command: $HELM_PLUGIN_DIR/bin/scopecheck
hooks:
  install: make -C "$HELM_PLUGIN_DIR" build
  update: make -C "$HELM_PLUGIN_DIR" build
