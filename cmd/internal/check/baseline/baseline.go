// Package baseline accepts the findings of an earlier report, so that only new ones count.
package baseline

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"path"
	"path/filepath"
	"slices"

	"scopecheck/cmd/internal/model/document"
	"scopecheck/cmd/internal/model/result"
	"scopecheck/cmd/internal/model/verdict"
)

// metadataKey holds the level of an accepted finding, so that a report made with a baseline can be the next one.
const metadataKey = "baseline"

// Baseline is a report in the JSON format. The zero value accepts nothing.
type Baseline []checked

type checked struct {
	Filename   *string `json:"filename"`
	Failures   []entry `json:"failures"`
	Warnings   []entry `json:"warnings"`
	Exceptions []entry `json:"exceptions"`
}

type entry struct {
	Metadata known `json:"metadata"`
}

// known is a finding as far as a baseline needs it.
type known struct {
	Fingerprint string               `json:"fingerprint"`
	Level       verdict.Level        `json:"baseline"`
	Permission  *verdict.Permission  `json:"permission"`
	Permissions []verdict.Permission `json:"permissions"`
}

// Load reads a baseline, or gives none for "".
func Load(file string) (Baseline, error) {
	if file == "" {
		return nil, nil
	}
	text, err := document.ReadFile(file)
	if err != nil {
		return nil, err
	}
	var loaded Baseline
	if text, err = document.Normalize(text); err == nil {
		err = json.Unmarshal(text, &loaded)
	}
	if err == nil && slices.ContainsFunc(loaded, func(r checked) bool { return r.Filename == nil }) {
		err = errors.New("an entry has no filename")
	}
	if err != nil {
		return nil, fmt.Errorf("%s: not a report of scopecheck check -o json: %w", file, err)
	}
	return loaded, nil
}

// Apply turns the findings that the baseline holds into exceptions. One that has grown stays as it is:
// a warning that became a failure, or a refusal of more verbs or resources.
func (b Baseline) Apply(results []result.Result) {
	for i := range results {
		accepted := b.about(results[i].Path, len(results))
		for j, finding := range results[i].Findings {
			if index := slices.IndexFunc(accepted, func(old known) bool { return old.covers(finding) }); index >= 0 {
				accepted = slices.Delete(accepted, index, index+1)
				results[i].Findings[j] = excepted(finding)
			}
		}
		if len(accepted) > 0 {
			results[i].Remarks = append(results[i].Remarks, fmt.Sprintf("no longer found: %d of the baseline's findings", len(accepted)))
		}
		results[i].Sort()
	}
}

// about gives the findings for an input: by its path, or else those of the only input.
func (b Baseline) about(input string, inputs int) []known {
	clean := func(name string) string { return path.Clean(filepath.ToSlash(name)) }
	for _, same := range []func(checked) bool{
		func(r checked) bool { return clean(*r.Filename) == clean(input) },
		func(checked) bool { return len(b) == 1 && inputs == 1 },
	} {
		if index := slices.IndexFunc(b, same); index >= 0 {
			return b[index].findings()
		}
	}
	return nil
}

func (r checked) findings() []known {
	var all []known
	add := func(entries []entry, level verdict.Level) {
		for _, one := range entries {
			if one.Metadata.Level = cmp.Or(level, one.Metadata.Level); one.Metadata.Level != "" {
				all = append(all, one.Metadata)
			}
		}
	}
	add(r.Failures, verdict.Failure)
	add(r.Warnings, verdict.Warning)
	add(r.Exceptions, "")
	return all
}

func (k known) covers(finding verdict.Finding) bool {
	if k.Fingerprint != finding.Fingerprint || finding.Level != verdict.Warning && finding.Level != k.Level {
		return false
	}
	now := known{Permission: finding.Permission}
	if listed, err := json.Marshal(finding.Extra["permissions"]); err == nil {
		// Anything but a list of permissions leaves the one above to go by.
		_ = json.Unmarshal(listed, &now.Permissions)
	}
	before := k.requests()
	return !slices.ContainsFunc(now.requests(), func(request [2]string) bool { return !slices.Contains(before, request) })
}

// requests gives each verb with its resource.
func (k known) requests() [][2]string {
	permissions := k.Permissions
	if k.Permission != nil {
		permissions = append(slices.Clip(permissions), *k.Permission)
	}
	var pairs [][2]string
	for _, permission := range permissions {
		for _, verb := range permission.Verbs {
			pairs = append(pairs, [2]string{verb, permission.Resource + permission.NonResourceURL})
		}
	}
	return pairs
}

func excepted(finding verdict.Finding) verdict.Finding {
	extra := map[string]any{metadataKey: finding.Level}
	maps.Copy(extra, finding.Extra)
	finding.Level, finding.Extra = verdict.Exception, extra
	finding.Notes = append(slices.Clip(finding.Notes), verdict.Note{Label: "known", Text: "it is in the baseline"})
	return finding
}
