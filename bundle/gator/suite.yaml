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
  - name: wiring
    template: ../gatekeeper/template.yaml
    constraint: ../gatekeeper/constraint-wiring.yaml
    cases:
      - name: an absent account
        object: monitor.yaml
        inventory: [other-account.yaml]
        assertions:
          - violations: 1
          - message: '^DaemonSet agents/monitor runs as ServiceAccount agents/monitor, which neither .* \[missing-service-account\]'
      - name: an account that is there
        object: monitor.yaml
        inventory: [account.yaml]
        assertions:
          - violations: 0
      - name: an inventory without accounts is not synced
        object: monitor.yaml
        inventory: [cluster-grant.yaml]
        assertions:
          - violations: 1
          - message: '^DaemonSet agents/monitor was not checked: ServiceAccounts are not synced'
      - name: an absent role
        object: binding.yaml
        inventory: [account.yaml, namespaced-grant.yaml]
        assertions:
          - violations: 1
          - message: '^ClusterRoleBinding monitor-too grants nothing: it refers to ClusterRole monitor, .* \[dangling-role-ref\]'
      - name: a binding whose role and account are there
        object: binding.yaml
        inventory: [account.yaml, cluster-grant.yaml]
        assertions:
          - violations: 0
      - name: a subject in the wrong namespace
        object: stray-binding.yaml
        inventory: [account.yaml, monitor.yaml, misspelt-role.yaml]
        assertions:
          - violations: 1
          - message: '^ClusterRoleBinding monitor names ServiceAccount shop/monitor, which nothing runs as, .* \[dangling-subject\]'
      - name: a rule that grants nothing
        object: misspelt-role.yaml
        inventory: [account.yaml, cluster-grant.yaml]
        assertions:
          - violations: 1
          - message: '^ClusterRole reader grants nothing on secret: .* \[ineffective-rule\]'
