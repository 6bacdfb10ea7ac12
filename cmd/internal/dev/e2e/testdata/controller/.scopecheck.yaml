version: 1
namespace: demo
needs:
  - {workload: "copier-*", source: .}
