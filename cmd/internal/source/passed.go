package source

import (
	"bytes"
	"errors"
	"io/fs"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"scopecheck/cmd/internal/config"
	"scopecheck/cmd/internal/model/document"
	"scopecheck/cmd/internal/model/release"
	"scopecheck/cmd/internal/safefs"
	"scopecheck/cmd/internal/source/kustomize"
	"scopecheck/cmd/internal/source/manifests"
	"scopecheck/cmd/internal/source/terraform"
)

// toolFolders hold a tool's own copies and records, never the user's input.
var toolFolders = []string{".git", ".terraform", ".terragrunt-cache", ".venv", "node_modules"}

// namePassedOver tells one of a folder's inputs what none of them holds.
func namePassedOver(folder string, read []Input, stacks []stackInput) {
	var inputs []*Input
	for i := range read {
		inputs = append(inputs, &read[i])
	}
	for i := range stacks {
		inputs = append(inputs, &stacks[i].Input)
	}
	if len(inputs) == 0 {
		return
	}
	own := inputs[max(slices.IndexFunc(inputs, func(in *Input) bool { return in.Path == folder }), 0)]
	for _, part := range passedOver(folder, own.Settings, inputs) {
		if own.Err != nil {
			own.Err = errors.Join(own.Err, errors.New(part.String()))
		} else {
			own.UnreadSources = append(own.UnreadSources, part)
		}
	}
}

// passedOver names what lies in a folder, may be deployed, and goes into none of the inputs that were read from it.
func passedOver(folder string, settings config.Settings, inputs []*Input) []release.Unread {
	var parts []release.Unread
	name := func(path, cause string) {
		parts = append(parts, release.Unread{File: path, Cause: cause, Expected: true})
	}
	root, repository := filepath.Clean(folder), safefs.Around(folder)
	var charts []string
	_ = walk(folder, func(path string, entry fs.DirEntry) error {
		charts = slices.DeleteFunc(charts, func(chart string) bool { return !isBelow(path, chart) })
		switch inChart := len(charts) > 0; {
		case path == root:
		case slices.Contains(toolFolders, entry.Name()), inChart && isChartContent(charts[len(charts)-1], path):
			return skip(entry)
		case !excludes(settings, root) && excludes(settings, path):
			return skip(entry)
		case slices.Contains(config.FileNames, entry.Name()):
			if isUnapplied(path, inputs) {
				name(path, "these settings were not applied; name their folder to check it with them")
			}
		case strings.HasPrefix(entry.Name(), "."):
			if holdsInput(path, repository) {
				name(path, "it is hidden; name it to check it")
			}
			return skip(entry)
		case inChart && entry.IsDir() && (isChart(path) || kustomize.In(path)):
			name(path, "it lies inside a chart and is no part of it; name it to check it")
			return filepath.SkipDir
		case !inChart && manifests.OtherTool(path) != "" && !manifests.IsManifestName(path):
			name(path, manifests.OtherTool(path))
		case !inChart && templateName.MatchString(entry.Name()) && mentionsWorkloads(path, repository):
			name(path, unfilledTemplate)
		}
		if entry.IsDir() && isChart(path) {
			charts = append(charts, path)
		}
		return nil
	})
	return oncePerFolder(parts)
}

// isUnapplied reports whether no input has these settings, although the user named no others.
func isUnapplied(settings string, inputs []*Input) bool {
	return !slices.ContainsFunc(inputs, func(in *Input) bool {
		return in.Err != nil || filepath.Clean(in.Settings.Path) == settings || in.Settings.Path != "" && !in.Settings.Found
	})
}

func isChartContent(chart, path string) bool {
	return filepath.Dir(path) == chart && slices.Contains([]string{"charts", "templates", "crds"}, filepath.Base(path))
}

// oncePerFolder keeps a folder of Jsonnet from filling the report.
func oncePerFolder(parts []release.Unread) []release.Unread {
	return slices.CompactFunc(parts, func(a, b release.Unread) bool {
		return a.Cause == b.Cause && (a.Cause == unfilledTemplate || a.Cause == manifests.OtherTool(a.File)) &&
			filepath.Dir(a.File) == filepath.Dir(b.File)
	})
}

const unfilledTemplate = "it is a template of manifests, as others beside it may be; fill it in, and pipe that to scopecheck check -"

var (
	templateName  = regexp.MustCompile(`\.ya?ml\.(j2|jinja2?|tpl|tmpl|template|gotmpl|erb|envsubst|in)$`)
	workloadKinds = regexp.MustCompile(`(?m)^kind: *"?(Deployment|DaemonSet|StatefulSet|(Cron)?Job|Pod|(Cluster)?Role(Binding)?)\b`)
)

func mentionsWorkloads(file string, repository safefs.Checkout) bool {
	if repository.Admit(file) != nil {
		return false
	}
	text, _ := document.ReadRegular(file)
	return workloadKinds.Match(text)
}

var typeFields = regexp.MustCompile(`(?m)^\s*\{?\s*"?apiVersion"?:`)

// holdsInput reports whether a file, or any in a folder, is a chart's, a kustomization, Terraform or a manifest.
func holdsInput(path string, repository safefs.Checkout) (found bool) {
	isInput := func(file string) bool {
		if kustomize.IsFile(file) || terraform.IsSource(file) || filepath.Base(file) == "Chart.yaml" {
			return true
		}
		if !manifests.IsManifestName(file) || repository.Admit(file) != nil {
			return false
		}
		text, _ := document.ReadRegular(file)
		return bytes.Contains(text, []byte("kind")) && bytes.Contains(text, []byte("metadata")) && typeFields.Match(text)
	}
	_ = filepath.WalkDir(path, func(file string, entry fs.DirEntry, err error) error {
		if found = err == nil && !entry.IsDir() && isInput(file); found {
			return filepath.SkipAll
		}
		return nil
	})
	return found
}

// walk visits a folder, even if it is a link, and what it holds. The reader of manifests reports what cannot be listed.
func walk(folder string, visit func(path string, entry fs.DirEntry) error) error {
	return filepath.WalkDir(folder+string(filepath.Separator), func(path string, entry fs.DirEntry, err error) error {
		if err != nil {
			return nil //nolint:nilerr // See above.
		}
		return visit(filepath.Clean(path), entry)
	})
}

func skip(entry fs.DirEntry) error {
	if entry.IsDir() {
		return filepath.SkipDir
	}
	return nil
}
