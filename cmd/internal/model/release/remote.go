package release

import (
	"regexp"
	"strings"
)

// Remote is something that the input refers to, and that `scopecheck fetch` can bring.
type Remote struct {
	// URL is that of a chart repository, an OCI registry's path, a git repository, a chart's .tgz or a file.
	// Beside a Chart, one without a scheme is a registry's, as in Argo CD, and @NAME is a repository that the user added to Helm.
	URL string
	// Chart is the chart's name. It is empty where the URL says it all.
	Chart string
	// Version is a chart's version or range; an OCI tag, range or digest; or a git branch, tag, ref, commit or range
	// of tags. Empty means the newest version, or git's default branch.
	Version string
	// Among, if set, says that a git Version is one of the Tags or of the Branches.
	Among string
	// TagFilter is a regular expression that a tag must match to count for a range.
	TagFilter string
	// Layer is the media type of the wanted layer of an OCI artifact. Empty means the chart, or else the first layer.
	Layer string
	// File says that the URL is that of one plain file.
	File bool
	// Program is the path, in a git repository, of source code that is to be read. Its Go modules are wanted too.
	Program string
}

// The sorts of git ref, as their names start.
const (
	Tags     = "refs/tags/"
	Branches = "refs/heads/"
)

// RemoteKind is the way in which a Remote is served.
type RemoteKind int

// The kinds of Remote.
const (
	GitRepository RemoteKind = iota
	IndexedChart
	OCIArtifact
	ChartArchive
	PlainFile
)

// Kind tells how the remote is served.
func (r Remote) Kind() RemoteKind {
	withoutQuery, _, _ := strings.Cut(r.URL, "?")
	switch {
	case r.File:
		return PlainFile
	case r.Chart != "" && strings.HasPrefix(r.URL, "@"):
		return IndexedChart
	case strings.HasPrefix(r.URL, "oci://"), r.Chart != "" && !strings.Contains(r.URL, "://"):
		return OCIArtifact
	case r.Chart != "":
		return IndexedChart
	case strings.HasSuffix(withoutQuery, ".tgz"), strings.HasSuffix(withoutQuery, ".tar.gz"):
		return ChartArchive
	default:
		return GitRepository
	}
}

var (
	schemeAndUser = regexp.MustCompile(`^(?:[A-Za-z][A-Za-z0-9+.-]*://)?(?:[^/?#]*@)?`)
	scpHost       = regexp.MustCompile(`^([^/:]+):/?`)
)

// Address is host[:port]/path, with the chart's name as the last part. It holds no password or query, so it is safe to print.
func (r Remote) Address() string {
	address, _, _ := strings.Cut(schemeAndUser.ReplaceAllString(strings.TrimSpace(r.URL), ""), "?")
	address = strings.TrimRight(address, "/")
	if r.Kind() == GitRepository {
		if !strings.Contains(r.URL, "://") {
			address = scpHost.ReplaceAllString(address, "$1/")
		}
		address = strings.TrimSuffix(address, ".git")
	}
	host, path, _ := strings.Cut(address, "/")
	return strings.TrimRight(strings.TrimRight(strings.ToLower(host)+"/"+path, "/")+"/"+r.Chart, "/")
}

// String names the remote in a sentence.
func (r Remote) String() string {
	name := r.Address()
	switch {
	case r.Chart != "":
		return strings.TrimSpace("the chart "+r.Chart+" "+r.Version) + " of " + strings.TrimSuffix(name, "/"+r.Chart)
	case r.Kind() == GitRepository:
		name = "the repository " + name
	case r.Kind() == OCIArtifact:
		name = "the artifact " + name
	case r.Kind() == ChartArchive:
		return "the chart " + name
	default:
		return "the file " + name
	}
	if r.Version != "" {
		name += " at " + r.Version
	}
	return name
}
