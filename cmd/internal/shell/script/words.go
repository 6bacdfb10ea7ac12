package script

import (
	"maps"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"mvdan.cc/sh/v3/expand"
	"mvdan.cc/sh/v3/pattern"
	"mvdan.cc/sh/v3/syntax"
)

// piece is a part of an expanded word.
type piece struct {
	text   string
	quoted bool
	// splits marks the result of an unquoted expansion, which is split into fields.
	splits bool
	// starts marks an element of "$@" after the first, which starts a field.
	starts bool
}

// The characters that a backslash escapes in each place. Outside quotes it escapes all.
const (
	unquoted     = ""
	doubleQuoted = "$`\\\""
	hereDocument = "$`\\"
)

func (in *interpreter) pieces(parts []syntax.WordPart, place string) []piece {
	var pieces []piece
	expanded := func(elements ...string) {
		for i, text := range elements {
			pieces = append(pieces, piece{text: in.bounded(text), quoted: place != unquoted, splits: place == unquoted, starts: i > 0})
		}
	}
	for _, part := range parts {
		switch part := part.(type) {
		case *syntax.Lit:
			pieces = append(pieces, piece{text: unescape(part.Value, place), quoted: place != unquoted || strings.Contains(part.Value, `\`)})
		case *syntax.SglQuoted:
			text := part.Value
			if part.Dollar {
				text = escapes.Replace(text)
			}
			pieces = append(pieces, piece{text: text, quoted: true})
		case *syntax.DblQuoted:
			if len(part.Parts) == 0 {
				pieces = append(pieces, piece{quoted: true})
			}
			pieces = append(pieces, in.pieces(part.Parts, doubleQuoted)...)
		case *syntax.ParamExp:
			if word := in.alternative(part); word != nil {
				pieces = append(pieces, in.alternativePieces(word, place)...)
			} else {
				expanded(in.parameter(part)...)
			}
		case *syntax.CmdSubst:
			expanded(in.substitute(part))
		case *syntax.ProcSubst:
			expanded(in.processFile(part))
		case *syntax.ArithmExp:
			in.arithmetic(part)
			expanded(Unknown)
		default:
			expanded(Unknown)
		}
	}
	return pieces
}

// alternativePieces expands the word of ${name:-word}, in which white space splits too.
func (in *interpreter) alternativePieces(word *syntax.Word, place string) []piece {
	pieces := in.pieces(word.Parts, place)
	for i := range pieces {
		pieces[i].splits = !pieces[i].quoted
	}
	return pieces
}

var escapes = strings.NewReplacer(`\n`, "\n", `\t`, "\t", `\\`, `\`, `\'`, `'`)

func unescape(text, place string) string {
	if !strings.Contains(text, `\`) {
		return text
	}
	var plain strings.Builder
	for i := 0; i < len(text); i++ {
		if text[i] == '\\' && i+1 < len(text) && (place == unquoted || strings.IndexByte(place, text[i+1]) >= 0) {
			i++
		}
		plain.WriteByte(text[i])
	}
	return plain.String()
}

func (in *interpreter) substitute(substitution *syntax.CmdSubst) string {
	line := in.line
	defer func() { in.line = line }()
	if list := substitution.Stmts; len(list) == 1 && list[0].Cmd == nil && len(list[0].Redirs) == 1 && list[0].Redirs[0].Op == syntax.RdrIn {
		return strings.TrimRight(in.read(in.text(list[0].Redirs[0].Word)), "\n")
	}
	return strings.TrimRight(in.capture(func() { in.statements(substitution.Stmts) }), "\n")
}

// processFile gives the path of a file that holds what <(...) prints.
func (in *interpreter) processFile(substitution *syntax.ProcSubst) string {
	name := "/dev/fd/" + strconv.Itoa(int(substitution.Pos().Offset()))
	in.save(name, in.capture(func() { in.statements(substitution.Stmts) }), false)
	return name
}

// text expands a word that is not split, as in an assignment.
func (in *interpreter) text(word *syntax.Word) string {
	if word == nil {
		return ""
	}
	return in.joined(in.pieces(word.Parts, unquoted))
}

func (in *interpreter) joined(pieces []piece) string {
	var text strings.Builder
	for _, piece := range pieces {
		if piece.starts {
			text.WriteByte(' ')
		}
		text.WriteString(piece.text)
	}
	return in.bounded(text.String())
}

// pattern expands a word into a shell pattern, in which quoted text matches only itself.
func (in *interpreter) pattern(word *syntax.Word) string {
	if word == nil {
		return ""
	}
	pieces := in.pieces(word.Parts, unquoted)
	for i, piece := range pieces {
		if piece.quoted {
			pieces[i].text = pattern.QuoteMeta(piece.text, 0)
		}
	}
	return in.joined(pieces)
}

// document expands a here-document.
func (in *interpreter) document(redirect *syntax.Redirect) string {
	if redirect.Hdoc == nil {
		return ""
	}
	text := redirect.Hdoc.Lit()
	if delimiter := redirect.Word.Lit(); delimiter != "" && !strings.Contains(delimiter, `\`) {
		text = in.joined(in.pieces(redirect.Hdoc.Parts, hereDocument))
	}
	if redirect.Op != syntax.DashHdoc {
		return text
	}
	var stripped strings.Builder
	for line := range strings.Lines(text) {
		stripped.WriteString(strings.TrimLeft(line, "\t"))
	}
	return stripped.String()
}

// fields expands words into a command's arguments.
func (in *interpreter) fields(words ...*syntax.Word) []string {
	var fields []string
	for _, word := range words {
		for _, variant := range braces(word) {
			pieces := in.pieces(variant.Parts, unquoted)
			split := splitFields(pieces, in.separators())
			if !in.spend(len(split) / 2) {
				return nil
			}
			if slices.ContainsFunc(pieces, func(p piece) bool { return !p.quoted && strings.Contains(p.text, "*") }) {
				split = in.glob(split)
			}
			fields = append(fields, split...)
		}
	}
	return fields
}

// braces expands {a,b} and {1..3}. A long sequence counts tries, so one unknown word stands for it.
func braces(word *syntax.Word) []*syntax.Word {
	const mostVariants = 32
	// The tree is shared, and SplitBraces changes the word that it is given.
	split := &syntax.Word{Parts: slices.Clone(word.Parts)}
	if !syntax.SplitBraces(split) {
		return []*syntax.Word{word}
	}
	var variants []*syntax.Word
	for variant, err := range expand.BracesSeq(nil, split) {
		if err != nil || len(variants) == mostVariants {
			return []*syntax.Word{{Parts: []syntax.WordPart{&syntax.Lit{Value: Unknown}}}}
		}
		variants = append(variants, variant)
	}
	return variants
}

func (in *interpreter) separators() string {
	if custom := in.variables["IFS"]; custom != nil && Known(custom.first()) {
		return custom.first()
	}
	return " \t\n"
}

func splitFields(pieces []piece, separators string) []string {
	var fields []string
	var field strings.Builder
	started, afterSpace := false, false
	finish := func() {
		if started {
			fields = append(fields, field.String())
		}
		field.Reset()
		started = false
	}
	for _, piece := range pieces {
		if piece.starts {
			finish()
		}
		if !piece.splits {
			field.WriteString(piece.text)
			started = started || piece.quoted || piece.text != ""
			continue
		}
		for _, char := range piece.text {
			if !strings.ContainsRune(separators, char) {
				field.WriteRune(char)
				started, afterSpace = true, false
				continue
			}
			// Any separator but white space ends a field, even an empty one.
			isSpace := unicode.IsSpace(char)
			started, afterSpace = started || !isSpace && !afterSpace, isSpace && (started || afterSpace)
			finish()
		}
	}
	finish()
	return fields
}

// glob replaces patterns of paths by the files that they match. Without a match, they lie in the image.
func (in *interpreter) glob(fields []string) []string {
	var expanded []string
	for _, field := range fields {
		if !strings.Contains(field, "*") || strings.ContainsAny(field, "={") || !in.spend(1+len(in.files)/entriesPerStep) {
			expanded = append(expanded, field)
			continue
		}
		expression := compile(in.resolve(field), pattern.Filenames|pattern.EntireString)
		matches := slices.DeleteFunc(slices.Sorted(maps.Keys(in.files)), func(name string) bool {
			return expression == nil || !expression.MatchString(name)
		})
		if len(matches) == 0 {
			matches = []string{strings.ReplaceAll(field, "*", Unknown)}
		}
		expanded = append(expanded, matches...)
	}
	return expanded
}
