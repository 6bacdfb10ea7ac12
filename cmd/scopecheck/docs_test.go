package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"mvdan.cc/sh/v3/shell"
	"mvdan.cc/sh/v3/syntax"

	"scopecheck/cmd/internal/dev/fixture"
)

var codeBlock = regexp.MustCompile("(?ms)^```(console|sh)\n(.*?)^```")

// TestDocs runs the commands in each console block and compares their output, in which "..." stands for any text.
// An sh block speaks of the reader's own files, so its scopecheck commands only have to parse.
func TestDocs(t *testing.T) {
	pages, err := filepath.Glob(filepath.Join(fixture.Root(), "docs", "*.md"))
	if err != nil {
		t.Fatal(err)
	}
	for _, page := range append(pages, filepath.Join(fixture.Root(), "README.md")) {
		t.Run(filepath.Base(page), func(t *testing.T) {
			t.Parallel()
			text, err := os.ReadFile(page)
			if err != nil {
				t.Fatal(err)
			}
			for _, block := range codeBlock.FindAllStringSubmatch(string(text), -1) {
				if block[1] == "console" {
					runSession(t, block[2])
				} else {
					parseCommands(t, block[2])
				}
			}
			checkLinks(t, page, string(text))
		})
	}
}

func runSession(t *testing.T, session string) {
	t.Helper()
	for _, step := range strings.Split("\n"+session, "\n$ ")[1:] {
		line, shown, _ := strings.Cut(step, "\n")
		words, err := shell.Fields(line, nil)
		if err != nil {
			t.Fatal(err)
		}
		command := exec.CommandContext(t.Context(), words[0], words[1:]...)
		command.Dir = fixture.Root()
		// The output says all that the status would.
		printed, _ := command.CombinedOutput()
		pattern := strings.ReplaceAll(regexp.QuoteMeta(strings.TrimSpace(shown)), `\.\.\.`, ".*")
		if !regexp.MustCompile(`(?s)\A` + pattern + `\z`).MatchString(strings.TrimSpace(string(printed))) {
			t.Errorf("$ %s\nprints:\n%s\nbut the page shows:\n%s", line, printed, shown)
		}
	}
}

func parseCommands(t *testing.T, script string) {
	t.Helper()
	parsed, err := syntax.NewParser().Parse(strings.NewReader(script), "")
	if err != nil {
		t.Fatalf("%s: %v", script, err)
	}
	for node := range syntax.Preorder(parsed) {
		call, isCall := node.(*syntax.CallExpr)
		if !isCall || len(call.Args) == 0 || filepath.Base(call.Args[0].Lit()) != "scopecheck" {
			continue
		}
		var words []string
		for _, word := range call.Args[1:] {
			words = append(words, script[word.Pos().Offset():word.End().Offset()])
		}
		if err := parseUsage(words); err != nil {
			t.Errorf("scopecheck %s: %v", strings.Join(words, " "), err)
		}
	}
}

func parseUsage(words []string) error {
	root := rootCommand()
	root.InitDefaultCompletionCmd()
	root.InitDefaultVersionFlag()
	command, rest, err := root.Find(words)
	if err != nil {
		return err
	}
	command.InitDefaultHelpFlag()
	if err := command.ParseFlags(rest); err != nil {
		return err
	}
	return command.ValidateArgs(command.Flags().Args())
}

var relativeLink = regexp.MustCompile(`\]\(([\w./-]+)(#[\w-]*)?\)`)

func checkLinks(t *testing.T, page, text string) {
	t.Helper()
	for _, link := range relativeLink.FindAllStringSubmatch(text, -1) {
		if _, err := os.Stat(filepath.Join(filepath.Dir(page), link[1])); err != nil {
			t.Errorf("broken link: %v", err)
		}
	}
}
