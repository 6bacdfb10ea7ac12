version: 1
placement:
  - {nodeGroup: system, keepOn: [deployer], keepOff: [monitor]}
  - {nodeLabels: {kubernetes.io/hostname: a}, reservedFor: [deployer, monitor]}
  - {nodeGroup: gpu, keepOn: [trainer]}
