package manifests

import (
	"path/filepath"
	"regexp"
	"strings"

	"scopecheck/cmd/internal/model/manifest"
	"scopecheck/cmd/internal/model/release"
)

// otherTools are the files from which other programs make manifests, each with what prints those.
var otherTools = []struct {
	path          *regexp.Regexp
	what, command string
}{
	{regexp.MustCompile(`(^|/)helmfile(\.d/[^/]*)?\.yaml(\.gotmpl)?$`), "a helmfile", helmfileCommand},
	{regexp.MustCompile(`(^|/)helmfile(s?/[^/]*|\.d/[^/]*|[.-][^/]*)?\.ya?ml(\.gotmpl)?$`), "a helmfile", namedHelmfileCommand},
	{regexp.MustCompile(`\.jsonnet$`), "Jsonnet", "jsonnet -y FILE"},
	{regexp.MustCompile(`(^|/)(timoni|bundle)\.cue$`), "a Timoni module or bundle", "timoni build"},
	{regexp.MustCompile(`(^|/)cdk8s\.ya?ml$`), "a cdk8s project", "cdk8s synth --stdout"},
	{regexp.MustCompile(`(^|/)skaffold\.ya?ml$`), "a Skaffold project", "skaffold render"},
	{regexp.MustCompile(`(^|/)werf\.ya?ml$`), "a werf project", "werf render"},
	{regexp.MustCompile(`(^|/)devspace\.ya?ml$`), "a DevSpace project", "devspace render"},
	{regexp.MustCompile(`(^|/)kcl\.mod$`), "a KCL package", "kcl run"},
	{regexp.MustCompile(`(^|/)fleet\.ya?ml$`), "a Fleet bundle", ""},
	{regexp.MustCompile(`(^|/)Pulumi\.ya?ml$`), "a Pulumi project", ""},
	{regexp.MustCompile(`(^|/)Tiltfile$`), "a Tiltfile", ""},
	{regexp.MustCompile(`(^|/)terragrunt\.hcl$`), "a Terragrunt unit", "terragrunt show -json PLAN"},
}

const (
	helmfileCommand      = "helmfile template --include-crds"
	namedHelmfileCommand = helmfileCommand + " --file FILE"
)

// OtherTool says why a file of another deployer is not checked, and how it can be. It is empty for any other file.
func OtherTool(path string) string {
	for _, tool := range otherTools {
		if tool.path.MatchString(filepath.ToSlash(path)) {
			return notFollowed(tool.what, tool.command)
		}
	}
	return ""
}

var helmfileReleases = regexp.MustCompile(`(?m)^releases:\s*$[\s\S]*\bchart:|^helmfiles:`)

// otherToolIn goes by the content too: a manifest may have any name, and so may a helmfile.
func otherToolIn(path string, text []byte, objects []manifest.Object) string {
	if len(objects) > 0 && !strings.HasPrefix(objects[0].Group(), "skaffold") {
		return ""
	}
	if cause := OtherTool(path); cause != "" || !helmfileReleases.Match(text) {
		return cause
	}
	return notFollowed("a helmfile", namedHelmfileCommand)
}

// IsOtherTool reports whether a part was left out as another deployer's.
func IsOtherTool(part release.Unread) bool { return strings.Contains(part.Cause, notFollowedMark) }

const notFollowedMark = ", which is not followed; "

func notFollowed(what, command string) string {
	if command == "" {
		return "it is " + what + notFollowedMark + "check the manifests that it makes"
	}
	return "it is " + what + notFollowedMark + "run " + command + " | scopecheck check -"
}
