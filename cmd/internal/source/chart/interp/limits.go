package interp

import (
	"math"
	"regexp"
	"strconv"
	"strings"
)

// Limits on one render. They count work, not time, so that a chart passes or fails alike on every machine.
const (
	maxActions    = 100_000
	maxDepth      = 5_000
	maxValueDepth = 200
	maxSteps      = 10_000_000
	maxTextBytes  = 16 << 20
	maxTotalBytes = 512 << 20
	// maxKeptBytes is the size of the largest text that is kept for later renders.
	maxKeptBytes = 64 << 10
)

// Rough costs, in steps and bytes.
const (
	bytesPerStep  = 256
	entryBytes    = 48
	tableBytes    = 300
	parsedGrowth  = 40
	encodedGrowth = 8
)

type budget struct{ steps, polled, bytes int }

func (r *run) work(steps int) {
	r.spent.steps += steps
	if r.spent.steps-r.spent.polled < 256 {
		return
	}
	r.spent.polled = r.spent.steps
	if r.spent.steps > maxSteps || r.ctx.Err() != nil {
		r.stop(OverLimit, "the templates take more than %d steps", maxSteps)
	}
}

func (r *run) afford(bytes float64) {
	if float64(r.spent.bytes)+bytes > maxTotalBytes {
		r.stop(OverLimit, "the templates need more than %d MiB", maxTotalBytes>>20)
	}
	r.spent.bytes += int(max(bytes, 0))
}

// charge accounts for a function's result.
func (r *run) charge(result any) {
	switch result := result.(type) {
	case string:
		r.limitText(len(result))
		r.afford(float64(len(result)))
	case []any:
		r.afford(float64(len(result) * entryBytes))
	}
}

func (r *run) limitText(size int) {
	if size > maxTextBytes {
		r.stop(OverLimit, "the template makes a text of more than %d MiB", maxTextBytes>>20)
	}
}

// growthOf bounds what a function allocates, for those that can make much out of little.
func growthOf(name string) func(args []value) float64 {
	switch name {
	case "repeat":
		return func(args []value) float64 { return numberAt(args, 0) * sizeAt(args, 1) }
	case "indent", "nindent":
		return func(args []value) float64 { return numberAt(args, 0) * (1 + countAt(args, 1, "\n")) }
	case "randAlphaNum", "randAlpha", "randNumeric", "randAscii", "randBytes":
		return func(args []value) float64 { return numberAt(args, 0) * encodedGrowth }
	case "until", "untilStep", "seq":
		return func(args []value) float64 { return sequenceLength(name, args) * entryBytes }
	case "replace":
		return func(args []value) float64 {
			old, _ := textAt(args, 0)
			return countAt(args, 2, old) * sizeAt(args, 1)
		}
	case "split", "splitList", "splitn":
		return func(args []value) float64 {
			separator, _ := textAt(args, 0)
			return countAt(args, len(args)-1, separator) * 2 * entryBytes
		}
	case "regexReplaceAll", "mustRegexReplaceAll", "regexReplaceAllLiteral", "mustRegexReplaceAllLiteral":
		return replacementGrowth
	case "regexSplit", "mustRegexSplit", "regexFindAll", "mustRegexFindAll":
		return func(args []value) float64 { return sizeAt(args, 1) * entryBytes }
	case "wrapWith":
		return func(args []value) float64 { return sizeAt(args, 1) * sizeAt(args, 2) / max(numberAt(args, 0), 1) }
	case "join":
		return func(args []value) float64 { return sizeAt(args, 0) * sizeAt(args, 1) }
	case "fromYaml", "fromYamlArray", "fromJson", "fromJsonArray", "mustFromJson", "fromToml":
		return func(args []value) float64 { return sizeAt(args, 0) * parsedGrowth }
	case "printf":
		return formatGrowth
	default:
		return nil
	}
}

func sequenceLength(name string, args []value) float64 {
	first, last, step := numberAt(args, 0), numberAt(args, len(args)-1), 1.0
	switch {
	case len(args) == 1:
		first = 0
	case name == "untilStep":
		last, step = numberAt(args, 1), last
	case len(args) == 3:
		step = numberAt(args, 1)
	}
	if math.Abs(last)+math.Abs(step) >= math.MaxInt64/2 {
		// The counter would wrap around and never arrive.
		return math.Inf(1)
	}
	return math.Abs(last-first) / max(math.Abs(step), 1)
}

func replacementGrowth(args []value) float64 {
	const ample = 1 << 20
	matches := sizeAt(args, 1) + 1
	if matches*sizeAt(args, 2) > ample {
		pattern, _ := textAt(args, 0)
		text, _ := textAt(args, 1)
		if compiled, err := regexp.Compile(pattern); err == nil {
			matches = float64(len(compiled.ReplaceAllLiteralString(text, "x")) - len(compiled.ReplaceAllLiteralString(text, "")))
		}
	}
	return matches*sizeAt(args, 2) + countAt(args, 2, "$")*sizeAt(args, 1)
}

var paddedVerb = regexp.MustCompile(`%[-+# .\d\[\]*]+`)

// formatGrowth covers the verbs that pad, or that use an argument again.
func formatGrowth(args []value) float64 {
	const widest = 1e6
	format, _ := textAt(args, 0)
	if !strings.ContainsAny(format, "[*123456789") {
		return 0
	}
	var total, each float64
	for _, verb := range paddedVerb.FindAllString(format, -1) {
		if each == 0 {
			each = float64(summarize(arguments(args[1:]), nil).bytes)
		}
		width, err := strconv.ParseFloat(strings.Trim(verb, "%-+# ."), 64)
		if err != nil && (strings.Contains(verb, "*") || len(verb) > len("%[10]")) {
			width = widest
		}
		total += each + min(width, widest)*each/entryBytes
	}
	return total
}

func numberAt(args []value, i int) float64 {
	if i < 0 || i >= len(args) {
		return 0
	}
	switch number := args[i].v.(type) {
	case int:
		return float64(number)
	case float64:
		return number
	default:
		return 0
	}
}

func sizeAt(args []value, i int) float64 {
	if i >= len(args) {
		return 0
	}
	switch sized := args[i].v.(type) {
	case string:
		return float64(len(sized))
	case []any:
		return float64(len(sized))
	case []string:
		return float64(len(sized))
	case []int:
		return float64(len(sized))
	default:
		return 0
	}
}

func countAt(args []value, i int, part string) float64 {
	text, _ := textAt(args, max(i, 0))
	return float64(strings.Count(text, part))
}
