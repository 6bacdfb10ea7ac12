# Written by hand, unlike its neighbours. Run it with: gator verify bundle/gator
apiVersion: test.gatekeeper.sh/v1alpha1
kind: Suite
metadata:
  name: scopecheck
tests:
  - name: failures
    template: ../gatekeeper/template.yaml
    constraint: ../gatekeeper/constraint-failures.yaml
    cases:
      - name: a Role does not let a monitor list pods cluster-wide
        object: monitor.yaml
        inventory: [namespaced-grant.yaml]
        assertions:
          - violations: 1
          - message: '^DaemonSet agents/monitor cannot list pods cluster-wide \[missing-permission\]\. Fix: bind a ClusterRole with .* in namespace shop only, by RoleBinding shop/monitor$'
      - name: a ClusterRole does
        object: monitor.yaml
        inventory: [cluster-grant.yaml]
        assertions:
          - violations: 0
      - name: so does a built-in role, through a group
        object: monitor.yaml
        inventory: [group-grant.yaml]
        assertions:
          - violations: 0
      - name: an empty inventory is not synced
        object: monitor.yaml
        assertions:
          - violations: 1
          - message: '^DaemonSet agents/monitor was not checked: RBAC objects are not synced'
      - name: a Pod is reported on its owner
        object: owned-pod.yaml
        inventory: [namespaced-grant.yaml]
        assertions:
          - violations: 0
      - name: a Pod without one is reported itself, without its optional need
        object: pod.yaml
        inventory: [namespaced-grant.yaml]
        assertions:
          - violations: 1
          - message: '^Pod agents/probe cannot get secrets named licence in namespace agents '
      - name: an aggregated role grants what its members do
        object: pod.yaml
        inventory: [aggregated-grant.yaml]
        assertions:
          - violations: 0
      - name: a misspelt need is no pass
        object: misspelt.yaml
        inventory: [cluster-grant.yaml]
        assertions:
          - violations: 1
          - message: 'unknown key "verb" \(did you mean "verbs"\?\)'
  - name: warnings
    template: ../gatekeeper/template.yaml
    constraint: ../gatekeeper/constraint-warnings.yaml
    cases:
      - name: an optional need
        object: pod.yaml
        inventory: [namespaced-grant.yaml]
        assertions:
          - violations: 1
          - message: '^Pod agents/probe cannot create events in namespace agents '
