package main

import (
	"errors"
	"fmt"
	"os"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"golang.org/x/term"

	"scopecheck/cmd/internal/report"
	"scopecheck/cmd/internal/source"
)

// shard is the flag that splits paths over jobs. The zero value takes them all.
type shard struct{ index, count int }

func (s *shard) Type() string { return "I/N" }

func (s *shard) String() string {
	if s.count == 0 {
		return ""
	}
	return fmt.Sprintf("%d/%d", s.index, s.count)
}

func (s *shard) Set(text string) error {
	index, count, _ := strings.Cut(text, "/")
	s.index, _ = strconv.Atoi(index)
	s.count, _ = strconv.Atoi(count)
	if s.index < 1 || s.index > s.count {
		return errors.New("it must be I/N, with I from 1 to N")
	}
	return nil
}

// of deals out the inputs in the order of their paths, so that all jobs agree however their shells list them.
func (s *shard) of(inputs []source.Input) []source.Input {
	if s.count == 0 {
		return inputs
	}
	position := -1
	sorted := slices.SortedStableFunc(slices.Values(inputs), func(a, b source.Input) int { return strings.Compare(a.Path, b.Path) })
	return source.Subset(sorted, func(source.Input) bool {
		position++
		return position%s.count == s.index-1
	})
}

// progress keeps one line on a terminal, once a run has lasted long enough to be waited for.
type progress struct {
	started time.Time
	mutex   sync.Mutex
	shown   bool
}

func (p *progress) show(path string, renders int) {
	p.line(fmt.Sprintf("%d renders of %s", renders, report.Plain(path)))
}

func (p *progress) line(text string) {
	width, _, err := term.GetSize(int(os.Stderr.Fd()))
	if err != nil || time.Since(p.started) < time.Second || os.Getenv("TERM") == "dumb" {
		return
	}
	line := []rune(text)
	if width > 1 {
		line = line[:min(len(line), width-1)]
	}
	p.mutex.Lock()
	defer p.mutex.Unlock()
	p.shown = true
	fmt.Fprint(os.Stderr, "\r\x1b[K", string(line))
}

func (p *progress) clear() {
	if p.shown {
		fmt.Fprint(os.Stderr, "\r\x1b[K")
	}
}
