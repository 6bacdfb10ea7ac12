package fix

import (
	"regexp"
	"slices"
	"strings"

	"scopecheck/cmd/internal/model/release"
	"scopecheck/cmd/internal/model/verdict"
	"scopecheck/cmd/internal/source"
)

// scene is the render that shows a finding, and the text that it came from.
type scene struct {
	release.Release
	drafts   drafts
	triggers []trigger
	input    source.Input
}

// spot is a line of a file, by its index.
type spot struct {
	draft
	at int
}

// spotOf finds the line that writes a field, or its nearest parent.
func (s scene) spotOf(place verdict.Place, below ...any) (spot, bool) {
	if place.Document == nil {
		return spot{}, false
	}
	place.Path = slices.Concat(place.Path, below)
	located := s.Locate(place)
	file, isOpen := s.drafts.open(located.File)
	return spot{file, located.Line - 1}, isOpen && located.Line > 0 && located.Line <= len(file.lines)
}

func (s spot) line() string { return s.lines[s.at].text }

func indentOf(text string) string { return text[:len(text)-len(strings.TrimLeft(text, " "))] }

var (
	blockAction = regexp.MustCompile(`\{\{-?\s*(if|range|with|define|block|end)\b`)
	onlyActions = regexp.MustCompile(`^\s*(\{\{.*\}\})?\s*(#.*)?$`)
)

// opened counts the template blocks that a line opens, less those that it ends.
func opened(text string) (blocks int) {
	for _, match := range blockAction.FindAllStringSubmatch(text, -1) {
		if match[1] == "end" {
			blocks--
		} else {
			blocks++
		}
	}
	return blocks
}

// isInBranchOf reports whether a later line of a file is written whenever an earlier one is.
func (s spot) isInBranchOf(earlier spot) bool {
	if s.path != earlier.path || s.at < earlier.at {
		return false
	}
	depth := 0
	for _, each := range s.lines[earlier.at:s.at] {
		if depth += opened(each.text); depth < 0 {
			return false
		}
	}
	return depth == 0
}

// itemEnd gives the index after the last line of the list item that starts here.
func (s spot) itemEnd() int {
	end, depth, indent := s.at+1, 0, len(indentOf(s.line()))
	for i := s.at + 1; i < len(s.lines); i++ {
		text := s.lines[i].text
		isOwn := !onlyActions.MatchString(text)
		wasOpen := depth > 0
		if depth += opened(text); depth < 0 || isOwn && len(indentOf(text)) <= indent {
			break
		}
		if depth == 0 && (isOwn || wasOpen) {
			end = i + 1
		}
	}
	return end
}

// valueOf finds the text of a key's value in the line, in block or flow style, and gives its bounds.
func (s spot) valueOf(key string) (start, end int, found bool) {
	text := s.line()
	match := regexp.MustCompile(`(?:^|[\s{,])"?` + regexp.QuoteMeta(key) + `"?: +`).FindStringIndex(text)
	if match == nil {
		return 0, 0, false
	}
	start = match[1]
	inFlow := strings.Contains(strings.ReplaceAll(text[:start], "{{", ""), "{")
	for end = start; end < len(text); end++ {
		if rest := text[end:]; strings.HasPrefix(rest, "{{") && strings.Contains(rest, "}}") {
			end += strings.Index(rest, "}}") + 1
		} else if strings.HasPrefix(rest, " #") || inFlow && strings.ContainsAny(rest[:1], ",}") {
			break
		}
	}
	return start, start + len(strings.TrimRight(text[start:end], " ")), end > start
}

// expression gives the text that writes a field, such as {{ include "app.fullname" . }}.
func (s scene) expression(place verdict.Place, below ...any) (string, bool) {
	path := slices.Concat(place.Path, below)
	written, isFound := s.spotOf(place, below...)
	if !isFound {
		return "", false
	}
	key, _ := path[len(path)-1].(string)
	start, end, isFound := written.valueOf(key)
	return written.line()[start:end], isFound && opened(written.line()[start:end]) == 0
}

var (
	quoting = regexp.MustCompile(`\s*\|\s*s?quote\b`)
	dots    = regexp.MustCompile(`([\s(])\.(Values|Release|Chart)\b|(include "[^"]*"|template "[^"]*") \.([\s)}])`)
)

// unquoted makes an expression fit to have text appended.
func unquoted(expression string) string {
	return strings.Trim(quoting.ReplaceAllString(expression, ""), `"'`)
}

// rooted makes an expression work inside range and with, which move the dot.
func rooted(text string) string {
	return dots.ReplaceAllStringFunc(text, func(found string) string {
		at := strings.LastIndex(found, ".")
		if strings.Contains(found, `"`) {
			return found[:at] + "$" + found[at+1:]
		}
		return found[:at] + "$" + found[at:]
	})
}

// spellings gives some lines as they are and, where that differs, rooted.
func spellings(lines []string) [][]string {
	text := strings.Join(lines, "\n")
	if rooted(text) == text {
		return [][]string{lines}
	}
	return [][]string{lines, strings.Split(rooted(text), "\n")}
}
