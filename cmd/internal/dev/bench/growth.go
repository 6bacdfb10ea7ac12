//go:build unix

package main

import (
	"context"
	"errors"
	"fmt"
	"hash/crc32"
	"os"
	"path/filepath"
	"strings"
	"time"
)

const (
	// mostGrowth is how many times the processor time ten times the input may cost.
	mostGrowth = 15
	// mostForProduct bounds the check of a need whose four lists each have productSide entries.
	mostForProduct = 10 * time.Second
	productSide    = 30
)

// tree holds the text of files by their paths.
type tree map[string]string

// dimension is one way in which an input can be large.
type dimension struct {
	name  string
	small int
	of    func(size int) tree
}

var dimensions = []dimension{
	{"subcharts", 10, subcharts},
	{"absent accounts", 100, manifests("serviceAccountName: NAME", "serviceAccountName: OTHER")},
	{"dangling subjects", 100, manifests("kind: ServiceAccount, name: NAME", "kind: ServiceAccount, name: OTHER")},
	{"dangling roles", 100, manifests("kind: Role, name: NAME", "kind: Role, name: OTHER")},
	{"unbound roles", 100, manifests("kind: RoleBinding", "kind: Unrelated")},
	{"absent Secrets", 100, manifests("configMapRef: {name: NAME}", "secretRef: {name: OTHER}", "kind: ConfigMap", "kind: Secret")},
	{"waivers", 100, waivers},
}

// nameOf gives names that do not resemble each other.
func nameOf(role string, i int) string {
	return fmt.Sprintf("%s%08x", role[:1], crc32.ChecksumIEEE(fmt.Append(nil, role, i)))
}

// nth is an application of the one namespace, after some pairs of texts were replaced in it.
func nth(i int, edits ...string) string {
	edited := strings.NewReplacer(edits...).Replace(application)
	return strings.NewReplacer("NAME", nameOf("app", i), "OTHER", nameOf("other", i), "SPACE", "default", "VERB", "list").Replace(edited)
}

func manifests(edits ...string) func(int) tree {
	return func(size int) tree {
		var text strings.Builder
		for i := range size {
			text.WriteString(nth(i, edits...))
		}
		return tree{"all.yaml": text.String()}
	}
}

func waivers(size int) tree {
	var settings strings.Builder
	for i := range size {
		fmt.Fprintf(&settings, "- {rule: missing-permission, object: %s, reason: known}\n", nameOf("app", i))
	}
	files := manifests("VERB", "watch")(size)
	files[".scopecheck.yaml"] = "version: 1\nwaivers:\n" + settings.String()
	return files
}

func subcharts(size int) tree {
	const chartFile = "{apiVersion: v2, name: %s, version: 1.0.0}"
	files := tree{"Chart.yaml": fmt.Sprintf(chartFile, "umbrella")}
	for i := range size {
		name := nameOf("app", i)
		files["charts/"+name+"/Chart.yaml"] = fmt.Sprintf(chartFile, name)
		files["charts/"+name+"/values.yaml"] = "follow: false"
		files["charts/"+name+"/templates/all.yaml"] = nth(i, "VERB", "list{{ if .Values.follow }}, watch{{ end }}")
	}
	return files
}

func product(side int) tree {
	var words []string
	for i := range side {
		words = append(words, nameOf("word", i))
	}
	lists := strings.ReplaceAll("apiGroups: LIST, resources: LIST, resourceNames: LIST, namespaces: LIST", "LIST", "["+strings.Join(words, ", ")+"]")
	return tree{"all.yaml": nth(0, `apiGroups: [""], resources: [pods], verbs: [list]`, lists+", verbs: [get, update]")}
}

// command writes the files, and gives the command that checks them.
func (t tree) command(scratch string) ([]string, error) {
	folder, err := os.MkdirTemp(scratch, "input")
	if err != nil {
		return nil, err
	}
	for name, text := range t {
		file := filepath.Join(folder, name)
		if err := errors.Join(os.MkdirAll(filepath.Dir(file), 0o750), os.WriteFile(file, []byte(text), 0o600)); err != nil {
			return nil, err
		}
	}
	words := []string{binary, "check", "--no-fail", folder}
	if _, hasSettings := t[".scopecheck.yaml"]; hasSettings {
		words = append(words, "--settings", filepath.Join(folder, ".scopecheck.yaml"))
	}
	return words, nil
}

func measureTrees(ctx context.Context, scratch string, runs int, trees ...tree) ([]cost, error) {
	commands := make([][]string, len(trees))
	for i, files := range trees {
		var err error
		if commands[i], err = files.command(scratch); err != nil {
			return nil, err
		}
	}
	return measure(ctx, runs, commands...)
}

// timeGrowth prints the whole table, and then fails if a row is over its bound.
func timeGrowth(ctx context.Context, scratch string, runs int) error {
	var over []error
	fmt.Println("\n| Input | size | processor time | ten times the size | × the first |\n| --- | --- | --- | --- | --- |")
	for _, one := range dimensions {
		costs, err := measureTrees(ctx, scratch, runs, one.of(one.small), one.of(10*one.small))
		if err != nil {
			return err
		}
		growth := ratio(costs[1].processor, costs[0].processor)
		fmt.Printf("| %s | %d | %s | %s | %.1f |\n", one.name, one.small, seconds(costs[0].processor), seconds(costs[1].processor), growth)
		if growth > mostGrowth {
			over = append(over, fmt.Errorf("ten times the %s cost %.1f times as much, and %d is the bound", one.name, growth, mostGrowth))
		}
	}
	costs, err := measureTrees(ctx, scratch, runs, product(productSide))
	if err != nil {
		return err
	}
	fmt.Printf("| a need of four lists | %d each | %s | | |\n", productSide, seconds(costs[0].processor))
	if costs[0].processor > mostForProduct {
		over = append(over, fmt.Errorf("a need of four lists costs %s, and %s is the bound", seconds(costs[0].processor), mostForProduct))
	}
	return errors.Join(over...)
}
