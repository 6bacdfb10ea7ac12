package facts

import (
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"scopecheck/cmd/internal/model/manifest"
	"scopecheck/cmd/internal/shell/requests"
	"scopecheck/cmd/internal/shell/script"
)

// command is something that the kubelet runs in a container.
type command struct {
	args []string
	// role is empty for the container's own command, or else the field that holds it, such as livenessProbe.
	role string
}

// commands gives a container's own command, its lifecycle hooks and its probes.
func commands(container any, client requests.Client, variables map[string]string) []command {
	expanded := func(args []string) []string {
		for i, arg := range args {
			args[i] = expandReferences(arg, variables)
		}
		return args
	}
	entry, args := expanded(texts(container, "command")), expanded(texts(container, "args"))
	if len(entry) == 0 {
		entry = entryPoint(parseImage(manifest.Text(container, "image")), args, client)
	}
	var all []command
	if len(entry) > 0 || startsShell(args) {
		all = append(all, command{args: append(entry, args...)})
	}
	for _, hook := range []string{"postStart", "preStop"} {
		all = append(all, command{texts(container, "lifecycle", hook, "exec", "command"), hook})
	}
	for _, probe := range []string{"startupProbe", "readinessProbe", "livenessProbe"} {
		all = append(all, command{expanded(texts(container, probe, "exec", "command")), probe})
	}
	return slices.DeleteFunc(all, func(c command) bool { return len(c.args) == 0 })
}

func texts(value any, path ...string) []string {
	var all []string
	for _, item := range manifest.List(value, path...) {
		all = append(all, manifest.Text(item))
	}
	return all
}

// startsShell reports whether arguments are a command of their own, which an image's entry point passes on.
func startsShell(args []string) bool {
	return len(args) > 0 && (strings.HasSuffix(args[0], ".sh") ||
		slices.Contains([]string{"sh", "bash", "ash", "dash", "kubectl", "oc", "helm"}, path.Base(args[0])))
}

// entryPoint tells whether an image starts kubectl or helm, from its name or from arguments that only kubectl takes.
func entryPoint(image image, args []string, client requests.Client) []string {
	switch {
	case len(args) == 0 || startsShell(args) || strings.HasPrefix(args[0], "/"):
		return nil
	case image.isKubectl(), client.IsKubectl(args):
		return []string{"kubectl"}
	case image.name == "helm":
		return []string{"helm"}
	default:
		return nil
	}
}

// image is the last element of a repository, and a tag.
type image struct{ name, tag string }

func parseImage(reference string) image {
	reference, _, _ = strings.Cut(reference, "@")
	name, tag, _ := strings.Cut(path.Base(reference), ":")
	return image{name, tag}
}

func (i image) isKubectl() bool { return i.name == "kubectl" || strings.HasSuffix(i.name, "-kubectl") }

var kubernetesVersion = regexp.MustCompile(`^v?1\.(\d\d)\b`)

// kubectlMinor reads the version of an image that is tagged by its kubectl, or gives 0.
func (i image) kubectlMinor() int {
	version := kubernetesVersion.FindStringSubmatch(i.tag)
	if version == nil || !i.isKubectl() && i.name != "k8s" {
		return 0
	}
	minor, _ := strconv.Atoi(version[1])
	return minor
}

var helmVersion = regexp.MustCompile(`^v?([34])(\.|$)`)

// helmMajor reads the version of an image that is tagged by its helm, or gives 0.
func (i image) helmMajor() int {
	version := helmVersion.FindStringSubmatch(i.tag)
	if version == nil || i.name != "helm" && i.name != "helm-kubectl" && i.name != "k8s-helm" {
		return 0
	}
	major, _ := strconv.Atoi(version[1])
	return major
}

// describeProblem gives the policy's view of a script's problem.
func describeProblem(problem script.Problem, container any, role string) map[string]any {
	if problem.Secret && problem.Kind != script.Bashism {
		problem.Text = ""
	}
	return map[string]any{
		"container": manifest.Text(container, "name"), "role": role, "file": problem.File, "line": problem.Line,
		"shell": problem.Shell, "kind": problem.Kind, "text": unknowns.Replace(problem.Text),
		"inBusyBox": problem.InBusyBox,
	}
}
