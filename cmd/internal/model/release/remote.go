package release

// Remote is something that the input refers to, and that `scopecheck fetch` can bring.
type Remote struct {
	// URL is that of a chart repository, an OCI registry's path, or a git repository.
	URL string
	// Chart is the chart's name. It is empty for a git repository.
	Chart string
	// Version is a chart's version or range, or a git revision. Empty means the newest.
	Version string
}
