package check

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"scopecheck/cmd/internal/model/manifest"
	"scopecheck/cmd/internal/model/verdict"
)

// mostNamed bounds how many merged findings a message names. The metadata lists all.
const mostNamed = 5

// merged gives one finding for each cause. The gravest and simplest stands for the others, and says so.
func merged(findings []verdict.Finding) []verdict.Finding {
	findings = slices.Clone(findings)
	slices.SortStableFunc(findings, func(a, b verdict.Finding) int {
		return cmp.Or(a.Level.Rank()-b.Level.Rank(), a.Settings-b.Settings, cmp.Compare(a.Reproduce, b.Reproduce), cmp.Compare(a.Object, b.Object))
	})
	var heads []verdict.Finding
	byCause := map[string][]int{}
	for _, finding := range findings {
		causes := append(slices.Clip(finding.Causes), finding.Fingerprint, origin(finding))
		var sharing []int
		for _, cause := range causes {
			sharing = append(sharing, byCause[cause]...)
		}
		slices.Sort(sharing)
		if at := slices.IndexFunc(sharing, func(i int) bool { return standsFor(heads[i], finding) }); at >= 0 {
			heads[sharing[at]].Parts = append(heads[sharing[at]].Parts, finding)
			continue
		}
		for _, cause := range causes {
			byCause[cause] = append(byCause[cause], len(heads))
		}
		heads = append(heads, finding)
	}
	for i, head := range heads {
		heads[i] = tellingOfParts(head)
	}
	return heads
}

// origin is the same for one finding under settings that rename its object: it comes from one line of a template.
func origin(finding verdict.Finding) string {
	if finding.At.Line == 0 {
		return finding.Fingerprint
	}
	var resource string
	if finding.Permission != nil {
		resource = finding.Permission.Resource + finding.Permission.NonResourceURL
	}
	return fmt.Sprintln(finding.Rule, finding.Key, resource, finding.At.File, finding.At.Line, finding.Related)
}

// standsFor decides on a finding that shares a cause with the head, or is the same under other settings.
func standsFor(head, part verdict.Finding) bool {
	switch {
	case !isFault(head) || !isFault(part):
		return head.Level == part.Level && head.Fingerprint == part.Fingerprint && part.Settings > 0
	case head.Reproduce == part.Reproduce:
		// In one render, a rule that gives two findings on one object means two.
		return head.SharesCauseWith(part) && head.Rule == part.Rule && head.Level == part.Level && head.Object != part.Object
	case part.Settings == 0:
		// What the user's own values show is not put behind a setting, unless it is the very same finding.
		return head.Fingerprint == part.Fingerprint
	default:
		return true
	}
}

func isFault(finding verdict.Finding) bool {
	return finding.Level == verdict.Failure || finding.Level == verdict.Warning
}

func tellingOfParts(head verdict.Finding) verdict.Finding {
	if len(head.Parts) == 0 {
		return head
	}
	objects, listed := objectsOf(head), []any{}
	var sentences []string
	for _, part := range head.Parts {
		objects = append(objects, objectsOf(part)...)
		head.Waivers = append(slices.Clip(head.Waivers), part.Waivers...)
		listed = append(listed, map[string]any{
			"rule": part.Rule, "level": part.Level, "object": part.Object, "fingerprint": part.Fingerprint,
			"summary": part.Summary, "reproduce": part.Reproduce, "permissions": append([]verdict.Permission{}, part.Permissions()...),
		})
		if len(sentences) < mostNamed {
			sentences = append(sentences, sentenceOn(part, head))
		}
	}
	if rest := len(head.Parts) - len(sentences); rest > 0 {
		sentences = append(sentences, fmt.Sprintf("and %d more", rest))
	}
	slices.Sort(objects[1:])
	objects = append(objects[:1], slices.DeleteFunc(slices.Compact(objects[1:]), func(id string) bool { return id == head.Object })...)
	extra := map[string]any{"merged": listed}
	maps.Copy(extra, head.Extra)
	if len(objects) > 1 {
		extra["objects"] = objects
	}
	head.Extra = extra
	return head.Noting("likewise", strings.Join(sentences, "; "))
}

// objectsOf gives a finding's own object, then all that its rule says the cause touches.
func objectsOf(finding verdict.Finding) []string {
	objects := []string{finding.Object}
	for _, id := range manifest.List(finding.Extra, "objects") {
		objects = append(objects, manifest.Text(id))
	}
	return objects
}

func sentenceOn(part, head verdict.Finding) string {
	switch {
	case part.Reproduce == head.Reproduce:
		return part.Summary
	case part.Settings == 0:
		return fmt.Sprintf("with your values, as a %s, %s", part.Level, part.Summary)
	default:
		return fmt.Sprintf("with %s, %s", part.Reproduce, part.Summary)
	}
}
