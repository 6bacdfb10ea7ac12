// Package requests turns the kubectl, oc and helm calls of a script into the API requests that they make.
//
// # kubectl and oc
//
// `[n]` means that the request carries the object's name, so a rule with `resourceNames` can meet it. Without a name,
// kubectl lists where this list says get.
//
//   - `get`. Required: get[n]; with `-w`, watch[n].
//   - `describe`. Required: get[n]; list pods for a StatefulSet, DaemonSet or claim; list quotas and limit ranges for a
//     Namespace.
//   - `create`. Required: create.
//   - `apply`. Required: get[n], patch[n], create.
//   - `apply --server-side`. Required: patch[n], create[n].
//   - `replace`. Required: update[n]; get[n] for a custom kind, a CRD, a Lease and others whose update must name a
//     version.
//   - `delete`. Required: delete[n]; list with `-l` or `--all`. Optional: list[n], if it may get.
//   - `label`, `annotate`, `patch`, `set`, `taint`, `cordon`, `rollout restart`. Required: get[n], patch[n].
//   - `wait`, `rollout status`. Required: get[n], list[n]. Optional: watch[n].
//   - `wait --for=create`. Required: get[n].
//   - `scale`. Required: get[n], patch `…/scale`[n]; with `--timeout`, get `…/scale`[n].
//   - `create job --from`, `set env --from`. Required: also get[n] on that object.
//   - `--as`, `--as-group`, `--as-uid`. Required: impersonate[n] on each, and nothing else.
//   - `logs`. Required: get pods[n], get `pods/log`[n].
//   - `exec`, `cp`. Required: get pods[n], create `pods/exec`[n].
//
// Some commands need more or less:
//
//   - `apply` needs no create for an object that the input holds, or that the script has made or copied. It needs no
//     patch for one that the script deletes before or afterwards. Where it runs only after a `get` has looked for the
//     object, either will do.
//   - Whoever writes a role or a binding must hold all that it grants, unless it may `escalate` or `bind`.
//   - `delete` waits for the object to go. Without get it skips that wait; with get but without list it hangs. That is
//     no finding for a kind that goes at once, such as a ConfigMap or a Secret without finalizers.
//   - Before kubectl 1.25, `wait` fails without watch and `delete` never hangs. The version comes from the tag of an
//     image named `kubectl`.
//
// `make e2e` runs these commands against a real API server: with the derived grant, with its required part alone, and
// without each required permission in turn. It also compares the calls that scopecheck finds in generated scripts with
// those that bash and dash make.
//
// # helm
//
// Helm needs its release records: Secrets, or ConfigMaps under `HELM_DRIVER`. A pod that upgrades its own release also
// needs:
//
//   - get and patch on every object of the release, and get, delete and create on its upgrade hooks;
//   - what the templates `lookup`. One that only runs when another finds something shows with `--cluster`;
//   - every permission in the release's roles, unless it may `escalate` them and `bind` them.
//
// Helm 4 also patches what it creates, and lists and watches every kind of hook and, under `--wait`, of object. These
// needs are required where the image's tag or a flag shows Helm 4, absent where the tag shows Helm 3, and else
// optional.
package requests
