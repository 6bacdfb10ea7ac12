name: scopecheck
version: 0.1.0
usage: check that a chart's workloads get the permissions they need
description: Finds, before deployment, workloads that lack the permissions they need.
command: $HELM_PLUGIN_DIR/bin/scopecheck
hooks:
  install: sh "$HELM_PLUGIN_DIR/scripts/install" "$HELM_PLUGIN_DIR/bin"
  update: sh "$HELM_PLUGIN_DIR/scripts/install" "$HELM_PLUGIN_DIR/bin"
