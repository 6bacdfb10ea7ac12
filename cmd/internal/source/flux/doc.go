// Package flux follows Flux's Kustomizations and HelmReleases to what each cluster would receive.
//
// It does in one pass what the controllers do by retrying: a declaration waits for the sources and values that it
// names, for as long as another may still bring them. What then is missing counts as unknown.
//
// # Sources
//
// Each source is read from its own place:
//
//   - a GitRepository `flux-system` that the input does not define: this checkout
//   - another kind of that name, or a FluxInstance's: the folder of this checkout that holds the path that is asked for
//   - a GitRepository with the URL of one of the checkout's remotes: this checkout, unless it asks for another revision
//     than `main` or `master` and the checkout has none of its paths
//   - any other: a mapped folder, else what was fetched
//
// A source that no Kustomization of the cluster applies is looked for in the rest of the paths that you name.
package flux
