package requests

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"scopecheck/cmd/internal/model/manifest"
	"scopecheck/cmd/internal/model/need"
	"scopecheck/cmd/internal/shell/script"
)

// Need is a need and the call that has it.
type Need struct {
	need.Need

	// WhenAllowed is a verb. The need only counts for an account that may use that verb on the same target.
	WhenAllowed string `json:"whenAllowed,omitempty"`
	// UnlessAllowed is a permission that does in place of the need.
	UnlessAllowed *need.Need `json:"unlessAllowed,omitempty"`

	File string `json:"-"`
	Line int    `json:"-"`
}

// Unresolved is a call whose requests are not known, or not all of them.
type Unresolved struct {
	// Text is a sentence that names the command and the cause.
	Text string
	File string
	Line int
}

// Created is an object that a script creates. Its namespace is empty for the workload's own.
type Created struct {
	Kind      string `json:"kind"`
	Namespace string `json:"namespace,omitempty"`
	Name      string `json:"name"`
}

// Result is what a script asks of the API server.
type Result struct {
	// Calls counts the calls of kubectl, oc and helm, whether or not they need anything, and of curl to the API server.
	Calls      int
	Needs      []Need
	Unresolved []Unresolved
	Creates    []Created
	// AppliesUnread says that it applies manifests which are not in the input.
	AppliesUnread bool
}

// Client describes where a script runs. Its zero value stands for a script on its own.
type Client struct {
	// Namespace is that of the pod whose account the script uses, or empty outside a pod.
	Namespace string
	// KubectlMinor is the minor version of kubectl, or 0 for a current one.
	KubectlMinor int
	// HelmMajor is the major version of helm, or 0 if it is not known.
	HelmMajor int
	// Input tells the custom kinds and the objects that exist.
	Input *Input
	// Release finds the Helm release that the pod belongs to.
	Release func() Release
}

// OfScript gives the requests of a script on its own, with the line of each.
func OfScript(source script.Source) Result {
	var client Client
	return client.Of(script.Run(source, script.Environment{Output: client.Output}))
}

// Of gives the requests of a trace, which should have been made with the client's Output.
func (c Client) Of(trace script.Trace) Result {
	s := c.follow(trace, nil)
	if s.applies {
		s = c.follow(trace, s.history)
	}
	for _, problem := range trace.Problems {
		if problem.HidesCalls() {
			s.unresolved(Unresolved{fmt.Sprintf("its script cannot be followed: line %d does not parse", problem.Line), problem.File, problem.Line})
		}
	}
	if trace.Truncated {
		s.unresolved(Unresolved{Text: "its script is too involved to follow to its end"})
	}
	for _, call := range trace.Calls {
		if call.Unread && s.result.Calls > 0 {
			s.unresolved(Unresolved{Text: "its script runs " + programOf(call) + ", which is not mounted from the input"})
		}
	}
	return s.result
}

// IsKubectl reports whether the arguments of an unknown image can only be meant for kubectl:
// one of its commands, on a kind that is known or on manifests.
func (c Client) IsKubectl(args []string) bool {
	parsed := parseArguments(args, kubectlFlags)
	switch parsed.word(0) {
	case "apply":
		return len(parsed.words) == 1 && parsed.on("filename")
	case "rollout":
		parsed.words = parsed.after(1)
	case "annotate", "delete", "get", "label", "patch", "scale", "wait":
	default:
		return false
	}
	spelling, _, _ := strings.Cut(parsed.word(1), "/")
	_, known := c.Input.lookup(spelling)
	return known
}

// session follows the calls of one script, which share a kubeconfig.
type session struct {
	Client

	kubeconfig kubeconfig
	result     Result
	seen       map[string]bool

	// position is that of the present call in the trace.
	position int
	// What apply needs depends on later calls too, so a script that applies is followed again with the whole history.
	history, whole history
	applies        bool
	written        map[objectKey]manifest.Object
}

func (c Client) newSession() *session {
	return &session{Client: c, seen: map[string]bool{}, history: history{}, written: map[objectKey]manifest.Object{}}
}

func (c Client) follow(trace script.Trace, whole history) *session {
	s := c.newSession()
	s.whole = whole
	for position, call := range trace.Calls {
		s.position = position
		s.follow(call)
	}
	return s
}

func (s *session) follow(call script.Call) {
	switch call.Args[0] {
	case "kubectl", "oc":
		s.result.Calls++
		s.kubectl(s.command(call, kubectlFlags))
	case "helm":
		s.result.Calls++
		s.helm(s.command(call, helmFlags))
	case "curl":
		if s.command(call, curlFlags).curl() {
			s.result.Calls++
		}
	default:
		s.kubeconfig.noteLogin(call)
		if s.hidesKubectl(call.Args) {
			s.result.Calls++
			s.unresolved(Unresolved{"its script seems to run kubectl through " + programOf(call) + ", which cannot be followed", call.File, call.Line})
		}
	}
}

// hidesKubectl finds kubectl behind an unknown wrapper, or a variable that stands for it.
func (c Client) hidesKubectl(args []string) bool {
	if !script.Known(args[0]) {
		return c.IsKubectl(args[1:])
	}
	for i, word := range args[:len(args)-1] {
		isKubectl := word == "kubectl" || strings.HasSuffix(word, "/kubectl")
		if next := args[i+1]; isKubectl && (kubectlCommands[next] != nil || next == "-n") {
			return true
		}
	}
	return false
}

func (s *session) isNew(parts ...[]string) bool {
	key := strings.Join(slices.Concat(parts...), "\x00")
	isNew := !s.seen[key]
	s.seen[key] = true
	return isNew
}

func (s *session) add(found Need) {
	details := []string{found.Reason, found.WhenAllowed, string(found.Scope), strconv.FormatBool(found.Optional), strconv.FormatBool(found.AnyName)}
	if found.UnlessAllowed != nil {
		details = slices.Concat(details, found.UnlessAllowed.Verbs, found.UnlessAllowed.ResourceNames)
	}
	if s.isNew(found.Verbs, found.APIGroups, found.Resources, found.NonResourceURLs, found.ResourceNames, details, found.Namespaces) {
		s.result.Needs = append(s.result.Needs, found)
	}
}

func (s *session) unresolved(found Unresolved) {
	if s.isNew([]string{found.Text}) {
		s.result.Unresolved = append(s.result.Unresolved, found)
	}
}

func (s *session) created(found Created) {
	if !slices.Contains(s.result.Creates, found) {
		s.result.Creates = append(s.result.Creates, found)
	}
}

func programOf(call script.Call) string {
	if call.Secret {
		return "a program"
	}
	return quote(call.Args[0])
}

var ellipses = strings.NewReplacer(script.UnknownName, "…", script.UnknownWords, "…", script.Unknown, "…", "`", "'")

// quote puts a script's text on one short line.
func quote(text string) string {
	const longest = 100
	runes := []rune(strings.Join(strings.Fields(ellipses.Replace(text)), " "))
	if len(runes) > longest {
		runes = append(runes[:longest], '…')
	}
	return "`" + string(runes) + "`"
}
