package source

import (
	"bytes"
	"cmp"
	"context"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"scopecheck/cmd/internal/model/document"
	"scopecheck/cmd/internal/model/manifest"
	"scopecheck/cmd/internal/model/release"
	"scopecheck/cmd/internal/source/deploy"
	"scopecheck/cmd/internal/source/manifests"
	"scopecheck/cmd/internal/source/terraform"
)

// stackInput is a Terraform root module or plan. Its stack is nil when it could not be read.
type stackInput struct {
	Input
	stack *terraform.Stack
}

// takeStacks reads the Terraform in a path, but for what is known, and says whether the path holds something else.
func takeStacks(path string, values map[string]any, options *Options, known []stackInput) (stacks []stackInput, more bool) {
	found, more := readStacks(path, options)
	for _, each := range found {
		own, err := newReader(each.Path, path, values, *options)
		if err == nil && own.leavesOut(each.Path) {
			continue
		}
		own.blank.Path, own.blank.Release, own.blank.Err = each.Path, each.Release, cmp.Or(each.Err, err)
		each.Input = own.blank
		if !slices.ContainsFunc(known, func(other stackInput) bool { return other.Path == each.Path }) {
			stacks = append(stacks, each)
		}
	}
	return stacks, more
}

func readStacks(path string, options *Options) (stacks []stackInput, more bool) {
	var (
		folders    []string
		passedOver []release.Unread
	)
	switch info, err := os.Stat(path); {
	case path == manifests.Stdin:
		text, err := document.Read(options.Stdin, "standard input")
		options.Stdin = bytes.NewReader(text)
		if err != nil {
			return []stackInput{{Input: Input{Path: path, Err: err}}}, false
		}
		return readPlan(text, path)
	case err != nil || isChart(path):
		return nil, true
	case info.IsDir():
		folders, passedOver, more = survey(path)
	case terraform.IsSource(path):
		folders = []string{filepath.Dir(path)}
	case info.Mode().IsRegular():
		text, _ := document.ReadFile(path) // Whoever reads it next reports the error.
		return readPlan(text, path)
	default:
		return nil, true
	}
	for _, folder := range folders {
		stack, err := terraform.Load(folder, options.Terraform)
		stacks = append(stacks, stackInput{Input{Path: folder, Err: err}, stack})
	}
	if len(stacks) > 0 {
		stacks[0].Release.Unread = passedOver
	}
	return stacks, more
}

func readPlan(text []byte, path string) (stacks []stackInput, more bool) {
	if normal, err := document.Normalize(text); err == nil && terraform.IsPlan(normal) {
		stack, err := terraform.ReadPlan(normal, path)
		return []stackInput{{Input{Path: path, Err: err}, stack}}, false
	}
	return nil, true
}

// survey finds the root modules in a folder, and says whether the folder is more than Terraform.
// Manifests that lie only in its inner modules, such as examples, belong to no one release and are passed over.
func survey(folder string) (roots []string, passedOver []release.Unread, more bool) {
	var modules, others []string
	// The separator makes the walk follow the folder itself where it is a link.
	_ = filepath.WalkDir(folder+string(filepath.Separator), func(path string, entry fs.DirEntry, err error) error {
		path = filepath.Clean(path)
		switch {
		case err != nil:
			more = true // The reader of manifests reports it.
		case entry.IsDir() && path != filepath.Clean(folder) && strings.HasPrefix(entry.Name(), "."):
			return filepath.SkipDir
		case entry.IsDir():
		case terraform.IsSource(path):
			modules = append(modules, filepath.Dir(path))
		case strings.HasSuffix(path, ".yaml") || strings.HasSuffix(path, ".yml"):
			others = append(others, path)
		}
		return nil
	})
	if len(modules) == 0 {
		return nil, nil, true
	}
	slices.Sort(modules)
	modules = slices.Compact(modules)
	roots = terraform.Roots(modules)
	for _, path := range slices.DeleteFunc(others, func(path string) bool { return !holdsWorkloads(path) }) {
		more = more || !slices.ContainsFunc(modules, func(module string) bool {
			return module != filepath.Clean(folder) && strings.HasPrefix(path, module+string(filepath.Separator))
		})
		passedOver = append(passedOver, release.Unread{File: path, Cause: "it lies in a Terraform module; name it to check it", Expected: true})
	}
	if more {
		return roots, nil, true
	}
	return roots, passedOver, false
}

func holdsWorkloads(path string) bool {
	if name := filepath.Base(path); name == "Chart.yaml" || name == "kustomization.yaml" {
		return true
	}
	text, _ := document.ReadRegular(path)
	objects, _ := manifest.Parse(text, path)
	// A file with an interpolation is a template for Terraform to fill.
	return len(objects) > 0 && !bytes.Contains(text, []byte(": ${"))
}

// deployStacks gives an input for the charts and manifests that each stack installs, and for what those declare in turn.
func deployStacks(ctx context.Context, stacks []stackInput) (inputs []Input, deployed fileSet) {
	deployed = fileSet{}
	for _, each := range stacks {
		if each.Err != nil {
			continue
		}
		platforms := []deploy.Platform{each.stack.Deploy(ctx, each.deployOptions())}
		for _, rel := range platforms[0].Releases {
			platforms = append(platforms, platformsOf(ctx, rel.Objects, each.deploy)...)
		}
		deployed.add(platforms)
		inputs = append(inputs, each.followed(platforms)...)
	}
	return inputs, deployed
}

// withStacks tells the inputs what the Terraform beside them describes, and adds the stacks themselves.
func withStacks(ctx context.Context, inputs []Input, stacks []stackInput) []Input {
	if len(stacks) == 0 {
		return inputs
	}
	var read []*terraform.Stack
	var paths []string
	for _, each := range stacks {
		read, paths = append(read, each.stack), append(paths, each.Path)
	}
	beside := broughtBy(ctx, inputs)
	around := terraform.Surround(read, beside)
	for i := range inputs {
		inputs[i].Around, inputs[i].reads = around, slices.Concat(inputs[i].reads, paths)
	}
	for _, each := range stacks {
		if each.stack != nil {
			passedOver := each.Release.Unread
			each.Release = each.stack.Release(beside)
			each.Release.Unread = slices.Concat(each.Release.Unread, passedOver)
		}
		inputs = append(inputs, each.Input)
	}
	return inputs
}

// broughtBy tells what the inputs add to the cluster of the Terraform beside them, under the user's values.
func broughtBy(ctx context.Context, inputs []Input) terraform.Beside {
	var beside terraform.Beside
	for _, input := range inputs {
		rel, err := input.Render(ctx)
		isAgent := func(part release.Unread) bool { return strings.Contains(part.String(), terraform.AgentName) }
		beside.Agent = beside.Agent || slices.ContainsFunc(slices.Concat(rel.Unread, release.UnreadFrom(input.Path, err)), isAgent)
		for _, object := range rel.Objects {
			for _, account := range podAccounts(object.Body) {
				beside.Accounts = append(beside.Accounts, object.Namespace(rel.Namespace)+"/"+account)
			}
			beside.Agent = beside.Agent || runsAgent(object)
		}
	}
	slices.Sort(beside.Accounts)
	beside.Accounts = slices.Compact(beside.Accounts)
	return beside
}

func runsAgent(object manifest.Object) bool {
	return slices.ContainsFunc(manifest.PodSpecs(object.Body), func(pod any) bool {
		return slices.ContainsFunc(manifest.List(pod, "containers"), func(container any) bool {
			return strings.Contains(manifest.Text(container, "image"), terraform.AgentName)
		})
	})
}
