// Package golang reads the requests that a Go program makes through client-go and controller-runtime, and the
// condition of each. It runs the program in a machine, as the model of those libraries.
//
// # Requests
//
// Each kind of code brings these needs:
//
//   - typed, generated, dynamic, metadata and scale clients; `RESTClient()` chains: the method's verb and subresource
//   - `Apply`: `patch`, and optionally `create`
//   - informers, listers, `NewListWatchFromClient`: `list` and `watch`, in the factory's namespace
//   - a leader lock: `create`, and `get` and `update` by name
//   - controller-runtime's `For`, `Owns`, `Watches`, `source.Kind`, `IndexField`, and a cached `Get` or `List`: `list`
//     and `watch`, in the cache's namespaces for that kind
//   - its `GetAPIReader`, `client.New`, unstructured reads and `DisableFor` kinds: `get` or `list`
//   - its writes, `Status()`, `SubResource`, `CreateOrUpdate`: the verbs that they send; no `create` for an object
//     that has just been found, and no `update` where the mutation is empty
//   - `AbsPath` with a constant path: `get` on that URL, which is optional for `/`; nothing for discovery
//
// Libraries and the API server add some needs, whose refusal is a warning:
//
//   - an event recorder: `create` and `patch` on its group's events
//   - a manager that elects a leader: `create` on core events, whichever group its recorder uses
//   - metrics behind `WithAuthenticationAndAuthorization`: `create` on token and access reviews
//   - an owner reference that blocks deletion: `update` on `OWNER/finalizers`, where owner references are enforced, as
//     on OpenShift
//   - new owners on an object that exists: `delete` on it, on those clusters
//   - writing a role: all that the role grants, unless the account may `escalate`
//
// A custom kind's plural comes from its generated client or its markers, or else by the English rule.
//
// `derive` compares `+kubebuilder:rbac` markers with the code, lists on standard error where they differ, and prints
// what only a marker asks for as an optional need. `check` warns of such a need only if the marker's file runs and no
// call at all was found on its resource. Where a named source does not load, or makes no request, the markers are the
// needs.
//
// # Namespaces and names
//
// The namespace of a call or cache places its need:
//
//   - a constant: in that namespace
//   - `""`, none, or a cluster-scoped kind: cluster-wide
//   - a flag, variable or key of a file: in the namespaces that the pod is told, else as the program's default says
//   - the account's `namespace` file, or a kubeconfig's `Namespace()`: in the pod's own
//   - that of a watched object: in some namespace; a warning if not in all that the program watches
//   - anything else: `scope: any`, so a grant in any one namespace meets it
//
// A constant name becomes `resourceNames`, and any other `anyName: true`.
//
// # Where conditions are read from
//
//   - flags: `flag`, pflag, kingpin, urfave/cli, viper
//   - subcommands: cobra, urfave/cli, kingpin, `os.Args`
//   - variables: `os.Getenv`, `os.LookupEnv`, viper
//   - struct tags: envconfig, caarlos0/env, cleanenv, kong, go-flags
//   - files: YAML, JSON or TOML that the release mounts, decoded into a struct
//   - feature gates: component-base's, and copies of it
//
// Values are followed through variables, option structs, lists, maps, closures and interfaces.
package golang
