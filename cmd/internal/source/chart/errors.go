package chart

import (
	"context"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"scopecheck/cmd/internal/source/chart/interp"
)

// ErrOverLimit marks a render that took too long or grew too large.
var ErrOverLimit = errors.New("over the limit")

// RefusalError says that the chart itself rejects the values: by fail, required, its schema or its kubeVersion.
type RefusalError struct {
	// Place is the file that refused, with the line where it is known.
	Place  string
	Reason string
	// Missing are the values that the chart requires and did not get.
	Missing []Path
	// LastRead is the value that a template looked at just before it refused, if any.
	LastRead Path
}

func (e *RefusalError) Error() string {
	text := e.Place + ": " + e.Reason
	if len(e.Missing) == 0 {
		return text
	}
	flags := make([]string, len(e.Missing))
	for i, path := range e.Missing {
		flags[i] = "--set " + ShellWord(path.String()+"=VALUE")
	}
	return strings.TrimSuffix(text, ".") + "; pass " + strings.Join(flags, " ")
}

// templateError sorts the reason why a template stopped.
func templateError(err error, values map[string]any) error {
	stopped, ok := errors.AsType[*interp.Error](err)
	if !ok {
		return err
	}
	switch stopped.Kind {
	case interp.OverLimit:
		return fmt.Errorf("%s: %w", stopped.Error(), ErrOverLimit)
	case interp.Required, interp.Failed:
		reason := withoutSecrets(stopped.Message, values)
		refusal := &RefusalError{Place: stopped.String(), Reason: strings.Join(strings.Fields(reason), " ")}
		refusal.LastRead = PathOf(stopped.Key)
		if path := refusal.LastRead; len(path) > 0 && !slices.Contains(path, interp.Element) && isBlank(path.In(values)) &&
			(stopped.Kind == interp.Required || strings.Contains(stopped.Message, path[len(path)-1])) {
			refusal.Missing = []Path{path}
		}
		return refusal
	default:
		return err
	}
}

func isBlank(value any) bool { return value == nil || value == "" }

// withAllMissing fills in the missing values and renders again, so that the user learns of all of them at once.
func (c *Chart) withAllMissing(ctx context.Context, values map[string]any, first *RefusalError) *RefusalError {
	const most = 30
	all := *first
	for added := first.Missing; len(added) > 0 && len(all.Missing) < most; {
		for _, path := range added {
			values = Overlay(values, path.Holding("placeholder"))
		}
		_, err := c.Trace(ctx, values)
		next, refused := errors.AsType[*RefusalError](err)
		if !refused {
			break
		}
		added = slices.DeleteFunc(next.Missing, func(path Path) bool { return slices.ContainsFunc(all.Missing, path.Equal) })
		all.Missing = slices.Concat(all.Missing, added)
	}
	return &all
}

// outputError is a template's output that is not a valid manifest. It finds the template's line only when it is read.
type outputError struct {
	file  string
	cause error
	lines func() []interp.Position
}

var outputLine = regexp.MustCompile(`: line (\d+): (.*)`)

func (e *outputError) Error() string {
	parts := outputLine.FindStringSubmatch(e.cause.Error())
	if parts == nil {
		return e.cause.Error()
	}
	line, _ := strconv.Atoi(parts[1])
	return fmt.Sprintf("%s: in the template's output: %s", originOf(e.lines(), line, e.file), parts[2])
}

func (e *outputError) Unwrap() error { return e.cause }
