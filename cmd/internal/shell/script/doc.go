// Package script works out which programs a shell script calls, and with what, without running anything.
//
// It follows the script as a shell would, on text in which Unknown stands for whatever only the real run
// can tell. Where a condition is unknown it follows both ways, and keeps what they agree on.
//
// # What is followed
//
// The manifests, kinds and curl requests among these are worked out by the package requests.
//
//   - Entry: `command` and `args`, lifecycle hooks and exec probes. With `args` alone: an image named `kubectl` or
//     `helm`, or arguments that only kubectl takes
//   - Scripts: `sh -c` strings, and files mounted from the input's ConfigMaps and Secrets, run or sourced
//   - Variables: `env`, `envFrom`, ConfigMap keys, the downward API, the kubelet's `$(VAR)`, assignments, `export`,
//     arrays, `${x:-y}`, `${x%y}`, and the account's `namespace` file
//   - Control: functions, aliases, loops over known lists, `if`, `case`, `&&` and `||`. A branch that the environment
//     rules out asks nothing
//   - Wrappers: `env`, `timeout`, `xargs`, `exec`, `eval`, `trap` and their like
//   - Manifests: here-documents, mounted files and folders, `--dry-run=client -o yaml`, also through `cat`, `tee`,
//     `envsubst` and a `sed` that fills placeholders
//   - Kinds: short names, `type/name` and categories. Custom kinds come from the input's CRDs, or else from its roles
//   - `curl`: a request to `kubernetes.default` that carries the pod's own token
package script
