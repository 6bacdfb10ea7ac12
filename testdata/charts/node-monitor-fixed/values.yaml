# false keeps the release's permissions inside its own namespace, but for the monitor's.
clusterScope: true

monitor:
  enabled: true
  namespace: agents
  image: registry.example/acme/monitor:1.0.0
