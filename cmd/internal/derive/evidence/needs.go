package evidence

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"scopecheck/cmd/internal/model/need"
)

// mostReasons bounds the positions that one need lists.
const mostReasons = 3

// entry is what the requests of one need have in common.
type entry struct {
	account string
	Target
	optional bool
}

func (e entry) sortKey() []string {
	return []string{e.account, e.URL, e.Group, e.Resource, string(e.Scope), e.Namespace, e.Name, fmt.Sprint(e.optional)}
}

// Needs merges the requests for each target into one need, in order. Accounts stay apart.
func (e *Evidence) Needs() []need.Need {
	required := map[Request]bool{}
	for _, request := range e.Requests {
		if !request.Optional {
			required[request.bare()] = true
		}
	}
	entries := map[entry][]Request{}
	for _, request := range e.Requests {
		if !request.Optional || !required[request.bare()] {
			key := entry{request.Account, request.Target, request.Optional}
			entries[key] = append(entries[key], request)
		}
	}
	needs := []need.Need{}
	for _, key := range slices.SortedFunc(maps.Keys(entries), func(a, b entry) int { return slices.Compare(a.sortKey(), b.sortKey()) }) {
		needs = append(needs, key.need(entries[key]))
	}
	return needs
}

func (r Request) bare() Request { return Request{Verb: r.Verb, Target: r.Target, Account: r.Account} }

func (e entry) need(requests []Request) need.Need {
	merged := need.Need{Verbs: Verbs(requests), Scope: e.Scope, Namespaces: listOf(e.Namespace), Optional: e.optional, Reason: Reason(requests)}
	if merged.NonResourceURLs = listOf(e.URL); e.URL == "" {
		merged.APIGroups, merged.Resources = []string{e.Group}, []string{e.Resource}
	}
	if merged.AnyName = e.Name == UnknownName; !merged.AnyName {
		merged.ResourceNames = listOf(e.Name)
	}
	return merged
}

// Verbs gives the verbs of some requests, in order.
func Verbs(requests []Request) (verbs []string) {
	for _, request := range requests {
		verbs = append(verbs, request.Verb)
	}
	slices.Sort(verbs)
	return slices.Compact(verbs)
}

func listOf(text string) []string {
	if text == "" {
		return nil
	}
	return []string{text}
}

// Reason lists the first place of every verb, and further places while there is room.
func Reason(requests []Request) string {
	slices.SortFunc(requests, func(a, b Request) int { return cmp.Or(a.At.compare(b.At), cmp.Compare(a.Detail, b.Detail)) })
	var listed []string
	shown, left := map[string]bool{}, map[string]bool{}
	for _, request := range requests {
		switch text := request.source(); {
		case slices.Contains(listed, text):
		case !shown[request.Verb] || len(listed) < mostReasons:
			listed = append(listed, text)
			delete(left, text)
		default:
			left[text] = true
		}
		shown[request.Verb] = true
	}
	text := strings.Join(listed, ", ")
	if len(left) > 0 {
		text += fmt.Sprintf(" and %d more", len(left))
	}
	return text
}

func (r Request) source() string {
	detail := r.Detail
	if r.Account != "" {
		detail = r.Account + ", " + detail
	}
	if detail == "" {
		return r.At.String()
	}
	return r.At.String() + " (" + detail + ")"
}
