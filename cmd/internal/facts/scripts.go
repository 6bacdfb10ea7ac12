package facts

import (
	"cmp"
	"encoding/json"
	"maps"
	"regexp"
	"slices"
	"strings"

	"scopecheck/cmd/internal/model/manifest"
	"scopecheck/cmd/internal/model/memo"
	"scopecheck/cmd/internal/shell/awscli"
	"scopecheck/cmd/internal/shell/requests"
	"scopecheck/cmd/internal/shell/script"
)

// scriptFacts is what a pod's commands do.
type scriptFacts struct {
	// Needs is present, if empty, wherever a container runs kubectl, oc or helm.
	Needs         []requests.Need    `json:"needs,omitzero"`
	Unresolved    []string           `json:"unresolved,omitempty"`
	Creates       []requests.Created `json:"creates,omitempty"`
	AWSCalls      []awscli.Call      `json:"awsCalls,omitempty"`
	Problems      []map[string]any   `json:"scriptProblems,omitempty"`
	AppliesUnread bool               `json:"appliesUnread,omitempty"`
	// Starts is keyed by container. It leaves out one that starts its program directly.
	Starts map[string][]start `json:"starts,omitempty"`
}

// unknowns spells unknown text as the policy does.
var unknowns = strings.NewReplacer(script.UnknownName, "<unknown>", script.UnknownWords, "<unknown>", script.Unknown, "<unknown>")

// follow adds what one container's commands do.
func (f *scriptFacts) follow(p pod, container any, mounted map[string]file) {
	client := requests.Client{
		Namespace: p.namespace, Input: p.input, Release: p.release,
		KubectlMinor: parseImage(manifest.Text(container, "image")).kubectlMinor(),
		HelmMajor:    parseImage(manifest.Text(container, "image")).helmMajor(),
	}
	environment := p.environment(container, mounted)
	environment.Output = client.Output
	for _, command := range commands(container, client, environment.Variables) {
		trace := traceOnce(command.args, environment, p.input)
		// Where a script cannot be followed, only a mention of these programs suggests that needs are missed.
		if result := client.Of(trace); result.Calls > 0 || mentionsClient(command.args, trace, mounted) {
			f.add(result, command.role, p.namespace)
		}
		for _, problem := range trace.Problems {
			f.Problems = append(f.Problems, describeProblem(problem, container, command.role))
		}
		f.AWSCalls = append(f.AWSCalls, awscli.Calls(trace)...)
		if command.role == "" && !startsDirectly(container, trace) {
			f.Starts[manifest.Text(container, "name")] = starts(trace, environment.Variables)
		}
	}
}

var clientName = regexp.MustCompile(`\b(kubectl|helm|oc) `)

func mentionsClient(args []string, trace script.Trace, mounted map[string]file) bool {
	if !trace.Truncated && !slices.ContainsFunc(trace.Problems, script.Problem.HidesCalls) {
		return false
	}
	return slices.ContainsFunc(args, clientName.MatchString) || slices.ContainsFunc(trace.Problems, func(problem script.Problem) bool {
		return clientName.MatchString(mounted[problem.File].text)
	})
}

func (f *scriptFacts) add(result requests.Result, role, namespace string) {
	if f.Needs == nil {
		f.Needs = []requests.Need{}
	}
	f.AppliesUnread = f.AppliesUnread || result.AppliesUnread
	for _, found := range result.Needs {
		// The kubelet stops a container whether or not this hook succeeds.
		found.Optional = found.Optional || role == "preStop"
		f.Needs = append(f.Needs, found)
	}
	for _, found := range result.Unresolved {
		if !slices.Contains(f.Unresolved, found.Text) {
			f.Unresolved = append(f.Unresolved, found.Text)
		}
	}
	for _, found := range result.Creates {
		found.Namespace = cmp.Or(found.Namespace, namespace)
		f.Creates = append(f.Creates, found)
	}
}

// values gives the facts as JSON values.
func (f *scriptFacts) values() map[string]any {
	text, _ := json.Marshal(f)
	return maps.Clone(decodeOnce(string(text)))
}

var decodeOnce = memo.Of(func(text string) map[string]any {
	values, _ := parseJSON([]byte(unknowns.Replace(text))).(map[string]any)
	return values
})
