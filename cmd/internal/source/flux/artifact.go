package flux

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"scopecheck/cmd/internal/model/manifest"
	"scopecheck/cmd/internal/source/deploy"
)

// generatorOf finds the ArtifactGenerator that makes an ExternalArtifact, and its entry for it.
func (e *expansion) generatorOf(at key) (generator key, artifact any, found bool) {
	if at.kind != "ExternalArtifact" {
		return key{}, nil, false
	}
	for candidate, object := range e.known {
		if candidate.kind != "ArtifactGenerator" || candidate.cluster != at.cluster || candidate.namespace != at.namespace {
			continue
		}
		for _, entry := range manifest.List(object.Body, "spec", "artifacts") {
			if manifest.Text(entry, "name") == at.name && (!found || candidate.name < generator.name) {
				generator, artifact, found = candidate, entry, true
			}
		}
	}
	return generator, artifact, found
}

// generate gathers the files of an artifact from its generator's sources.
func (e *expansion) generate(generator key, artifact any) tree {
	sources, files := manifest.List(e.known[generator].Body, "spec", "sources"), map[string]string{}
	for _, operation := range manifest.List(artifact, "copy") {
		alias, pattern, _ := strings.Cut(strings.TrimPrefix(manifest.Text(operation, "from"), "@"), "/")
		at := slices.IndexFunc(sources, func(source any) bool { return manifest.Text(source, "alias") == alias })
		if at < 0 {
			return tree{err: fmt.Errorf("the %s has no source with the alias %s", generator, alias)}
		}
		if strategy := manifest.Text(operation, "strategy"); strategy != "" && strategy != "Overwrite" {
			return tree{err: deploy.NotFollowedError(fmt.Sprintf("the strategy %s of the %s is not followed", strategy, generator))}
		}
		from := e.open(generator.reference(sources[at]))
		if from.err != nil {
			return from
		}
		from.copyTo(files, pattern, strings.TrimPrefix(manifest.Text(operation, "to"), "@artifact/"), manifest.List(operation, "exclude"))
	}
	return tree{files: files}
}

func (t tree) copyTo(files map[string]string, pattern, to string, excluded []any) {
	for name, file := range t.list() {
		isExcluded := slices.ContainsFunc(excluded, func(pattern any) bool { return matches("**/"+manifest.Text(pattern), name) })
		if target, isCopied := copied(name, pattern, to); isCopied && !isExcluded {
			files[path.Join(".", target)] = file
		}
	}
}

// copied says where a file goes, as cp would have it: a folder keeps its name, and only a pattern that ends in ** loses its start.
func copied(name, pattern, to string) (target string, isCopied bool) {
	pattern = path.Clean(pattern)
	if start, isTree := strings.CutSuffix(pattern, "/**"); isTree {
		return path.Join(to, strings.TrimPrefix(name, start+"/")), matches(pattern, name)
	}
	if strings.ContainsAny(pattern, "*?[") {
		return path.Join(to, name), matches(pattern, name)
	}
	switch rest, isBelow := strings.CutPrefix(name, pattern+"/"); {
	case pattern == ".":
		return path.Join(to, name), true
	case isBelow:
		return path.Join(to, path.Base(pattern), rest), true
	case to == "" || strings.HasSuffix(to, "/"):
		return path.Join(to, path.Base(name)), name == pattern
	default:
		return to, name == pattern
	}
}

// matches compares a path with a pattern in which ** stands for any number of segments.
func matches(pattern, name string) bool {
	segments := strings.Split(name, "/")
	// reached[i] says that the pattern so far matches the first i segments.
	reached := make([]bool, len(segments)+1)
	reached[0] = true
	for part := range strings.SplitSeq(pattern, "/") {
		next := make([]bool, len(reached))
		for i := range next {
			if part == "**" {
				next[i] = reached[i] || i > 0 && next[i-1]
			} else if i > 0 && reached[i-1] {
				next[i], _ = path.Match(part, segments[i-1])
			}
		}
		reached = next
	}
	return reached[len(segments)]
}
