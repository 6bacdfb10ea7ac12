package fix

import (
	"iter"
	"regexp"
	"slices"
	"strings"
)

// respelling replaces a word within its rule.
func (s scene) respelling(wanted remedy) iter.Seq[proposal] {
	var proposals []proposal
	word := regexp.MustCompile(`([\s\[,])(?:"` + regexp.QuoteMeta(wanted.Respell.Written) + `"|'` + regexp.QuoteMeta(wanted.Respell.Written) + `'|` +
		regexp.QuoteMeta(wanted.Respell.Written) + `\b)(\s*(?:[,\]#]|$))`)
	rule, isFound := s.spotOf(wanted.Respell.At)
	if !isFound {
		return slices.Values(proposals)
	}
	for at := rule.at; at < rule.itemEnd(); at++ {
		text := rule.lines[at].text
		if match := word.FindStringSubmatchIndex(text); match != nil {
			written := style{quote: strings.Trim(text[match[3]:match[3]+1], wanted.Respell.Written)}
			proposals = append(proposals, proposal{remedy: wanted, edits: []edit{
				rule.replacing(at, text[:match[3]]+written.word(wanted.Respell.Meant)+text[match[4]:]),
			}})
		}
	}
	return slices.Values(proposals)
}

// copying has some fields written by the same text as those that they should follow.
func (s scene) copying(wanted remedy) iter.Seq[proposal] {
	var proposals []proposal
	for _, spell := range []func(string) string{strings.Clone, rooted} {
		var edits []edit
		for _, each := range wanted.Copies {
			if change, isPossible := s.setting(each, spell(s.textFor(each)), edits); isPossible {
				edits = append(slices.DeleteFunc(edits, change.overwrites), change)
			}
		}
		if len(edits) > 0 {
			proposals = append(proposals, proposal{remedy: wanted, edits: edits})
		}
	}
	return slices.Values(proposals)
}

func (s scene) textFor(wanted fieldCopy) string {
	if expression, isWritten := s.expression(wanted.From); isWritten {
		return expression
	} else if s.input.Chart != nil && wanted.Value == s.Namespace {
		return "{{ .Release.Namespace }}"
	}
	return style{}.word(wanted.Value)
}

// setting writes a field over its old value, or else below its parent. An earlier edit may have changed that line.
func (s scene) setting(wanted fieldCopy, text string, earlier []edit) (edit, bool) {
	field, isFound := s.spotOf(wanted.To)
	if !isFound {
		return edit{}, false
	}
	if at := slices.IndexFunc(earlier, field.replacing(field.at, "").overwrites); at >= 0 {
		field.draft = field.applying(earlier[at], identity{})
	}
	key, _ := wanted.To.Path[len(wanted.To.Path)-1].(string)
	if start, end, isWritten := field.valueOf(key); isWritten {
		change := field.replacing(field.at, field.line()[:start]+text+field.line()[end:])
		change.file, _ = s.drafts.open(field.path)
		return change, true
	}
	// Its first sibling shows the indentation.
	indent := indentOf(strings.Replace(field.line(), "- ", "  ", 1))
	if strings.HasSuffix(field.line(), ":") {
		indent += "  "
		if next := slices.IndexFunc(field.lines[field.at+1:], func(each line) bool { return !onlyActions.MatchString(each.text) }); next >= 0 {
			indent = indentOf(field.lines[field.at+1+next].text)
		}
	}
	return field.inserting(field.at+1, indent+key+": "+text), true
}

func (e edit) overwrites(other edit) bool {
	return e.replaces && other.replaces && e.file.path == other.file.path && e.at == other.at
}
