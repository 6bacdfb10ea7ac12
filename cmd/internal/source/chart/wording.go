package chart

import (
	"bytes"
	"maps"
	"regexp"
	"slices"
	"strings"

	"scopecheck/cmd/internal/model/release"
)

var (
	documentStart = regexp.MustCompile(`(?m)^---`)
	accountKind   = regexp.MustCompile(`(?m)^kind: *["']?ServiceAccount\b`)
	// A subject has the same line, but no apiVersion or metadata beside it.
	nestedAccount = regexp.MustCompile(`apiVersion:.*\n +kind: *["']?ServiceAccount\b|(?m)^[ -]+kind: *["']?ServiceAccount\b.*\n *(apiVersion|metadata):`)
	ownName       = regexp.MustCompile(`(?m)^ +name:(.*)`)
	askedName     = regexp.MustCompile(`(?m)^ +serviceAccount(?:Name)?:(.*)`)
	action        = regexp.MustCompile(`\{\{.*?\}\}`)
	branch        = regexp.MustCompile(`\{\{-? *(if|else|with|range)\b|#`)
	word          = regexp.MustCompile(`[a-z][a-z0-9]+`)
)

// readWording gathers what the text of the templates shows under all values. It leans towards "may be written",
// and gives nil where a dependency is absent, since that might write anything.
func (c *Chart) readWording() *release.Templates {
	if len(c.absent) > 0 {
		return nil
	}
	read := &release.Templates{Accounts: []release.Name{}, AccountsAskedFor: map[string][]release.Name{}}
	words := map[string]bool{}
	for _, part := range c.parts {
		addRuleWords(words, part.valuesText)
		for _, template := range part.templates {
			addRuleWords(words, template.Data)
			if bytes.Contains(template.Data, []byte("ServiceAccount")) {
				read.Accounts = append(read.Accounts, accountsIn(string(template.Data))...)
			}
			if bytes.Contains(template.Data, []byte(" serviceAccount")) {
				read.AccountsAskedFor[part.shown(template.Name)] = namesAfter(askedName, string(template.Data))
			}
		}
	}
	read.RuleWords = slices.AppendSeq([]string{}, maps.Keys(words))
	slices.Sort(read.RuleWords)
	return read
}

func addRuleWords(words map[string]bool, text []byte) {
	isRule := bytes.Contains(text, []byte("verbs")) && !bytes.Contains(text, []byte("openAPIV3Schema"))
	if !isRule {
		return
	}
	for _, found := range word.FindAll(text, -1) {
		words[string(found)] = true
	}
}

var anyName = release.Name{Pattern: "*"}

func accountsIn(text string) (names []release.Name) {
	if nestedAccount.MatchString(text) {
		names = append(names, anyName)
	}
	for _, doc := range documentStart.Split(text, -1) {
		if !accountKind.MatchString(doc) {
			continue
		}
		written := namesAfter(ownName, doc)
		if len(written) == 0 {
			written = append(written, anyName)
		}
		names = append(names, written...)
	}
	return names
}

func namesAfter(field *regexp.Regexp, text string) []release.Name {
	names := []release.Name{}
	for _, match := range field.FindAllStringSubmatch(text, -1) {
		written := strings.Trim(match[1], " \r\"'")
		pattern := action.ReplaceAllString(written, "*")
		if strings.Trim(pattern, "*") == "" || branch.MatchString(written) || strings.Contains(pattern, "{{") {
			pattern = "*"
		}
		names = append(names, release.Name{Text: strings.Join(strings.Fields(written), ""), Pattern: pattern})
	}
	return names
}
