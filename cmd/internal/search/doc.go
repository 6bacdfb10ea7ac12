// Package search searches a chart's values for the settings under which it breaks.
//
// It renders the chart and sees which values the templates of roles, accounts and pods read. It tries each of those,
// then whatever the templates read under that setting, and so on down (discover.go). It then packs the settings
// that touch one workload into renders that hold every pair of them (pairs.go). Last, it shrinks the setting
// of each new finding until no part can be left out (shrink.go).
//
// # What is tried
//
// Each sort of value has its own candidates:
//
//   - a boolean, a text such as `"true"` or `"on"`, or a subchart's condition or tag: its opposite
//   - a key that templates test and `values.yaml` leaves out: `true`
//   - an empty text that a role's template tests: its example, or a probe
//   - an enum of the schema: each member
//   - a value that templates compare: each literal that is a plain word or number, and the alternatives that its
//     comment lists
//   - a list: each literal that templates look for, and each commented element: alone, and all together
//   - a name or a namespace: a probe such as `probe-gcz`
//   - a replica count, or a number with a bound: one more than the bound
//   - arguments and options: each example in their comments
//   - `ci/*-values.yaml`: the whole file but for images, then shrunk to the keys that matter
//   - `.Release.IsUpgrade`, `IsInstall`, or a test of `Revision`: `--is-upgrade`. The install's hooks and kept objects
//     still count as present
//   - `.Capabilities.APIVersions.Has` for an add-on, unless `--cluster` holds CRDs: `--api-versions`, with all that the
//     chart asks of that API version, or of OpenShift
//
// Every two settings that touch the same workload or account are then tried together.
//
// These are never changed: keys that the user sets, `existing…` keys, images, system namespaces and
// `automountServiceAccountToken`. Nor are a pod's probes, security context, scheduling and log level, unless a role's
// template reads them.
//
// A setting that the chart refuses (`fail`, `required`, its schema) or cannot render is no finding. Where the chart
// only wants a further value or switch with it, the search supplies that. A switch that breaks a template all the same
// is listed as not checked.
//
// A search is complete when it has rendered every arm of `if`, `with` and `range` in the templates of roles, bindings
// and accounts. The budget does not count the renders that shrinking takes.
//
// # What the policy makes of a setting
//
// When a setting takes access away, the policy also sees the render without it, for the user's own settings too. The
// rule scope-narrowed then decides by what the setting does:
//
//   - moves a grant from the cluster to a namespace, or to another one; the pod's arguments, environment, mounts and
//     configuration stay the same, but for logging and the like: warning
//   - drops a rule, and no pod of the account changes: warning
//   - drops all access to a resource that one of the pod's switches, still on, is named for: warning
//   - is named for the grant that it withdraws (`rbac.readSecrets=false`), or removes the objects that the rule was
//     for: silence
//   - narrows a grant for a pod that is told that namespace already, or that only shares the account with one that is
//     told: silence
//   - concerns a program whose needs are known: left to `missing-permission`
//
// The package report.excuses leaves a finding to the user where the setting only takes away roles with their bindings,
// a role alone or an account, where it names an account or role that the chart does not make, and where the search
// replaced a role's rules. It does not if the pod is told something too, or if the rules are the user's own. Where the
// search chose the values, it also lowers the finding for a setting that:
//
//   - is off by default, renders a removed API such as PodSecurityPolicy, and brings no workload: left to the user;
//     what else breaks under it warns
//   - wants a companion: filling in an empty name or namespace cures the fault: warning, unless the chart's objects
//     name each other wrongly
//   - is a made-up name that only leads to a refusal together with a second setting: warning
//   - names the pod's account, while no account's template reads it or a switch beside it: warning
//   - is a name that neither `values.yaml` nor the schema mentions: warning
package search
