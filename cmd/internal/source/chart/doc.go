// Package chart loads Helm charts and renders them as helm install does.
//
// # Helm 3 and Helm 4
//
//   - a values file of several documents. Helm 3: the first. Helm 4: all, merged.
//   - a default that is `null`. Helm 3: kept. Helm 4: dropped, before the schema is checked.
//   - `mustToYaml`, `mustToToml`, `mustToDuration`, `durationSeconds` and its like. Helm 3: an error. Helm 4: defined.
//   - `.Chart`. Helm 3: a struct. Helm 4: a mapping with the same names.
//   - a suffix of `--kube-version`, as in `1.33.4-gke.1`. Helm 3: dropped. Helm 4: kept.
//
// `--set-json` takes a whole object under both.
package chart
