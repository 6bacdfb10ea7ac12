apiVersion: v2
name: features
description: Everything in which a renderer may differ from Helm 3 or Helm 4, beside the template language.
version: 1.0.0
dependencies:
  - {name: lib, version: 1.0.0}
  - {name: part, version: 1.x, condition: part.enabled, import-values: [{child: shared, parent: imported}]}
  - {name: part, version: 1.x, alias: twin, tags: [extra]}
