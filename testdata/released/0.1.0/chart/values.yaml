# false keeps the release's permissions inside its own namespace.
clusterScope: true

monitor:
  enabled: true
  namespace: agents
  image: registry.example/acme/monitor:1.0.0

cleanup:
  enabled: false
