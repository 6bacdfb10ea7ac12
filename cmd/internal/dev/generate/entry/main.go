// Command entry derives the table of a catalogue entry from its program's releases, up to the newest in a checkout.
// Run it in the project's root, with `make entry`.
package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"scopecheck/cmd/internal/policy/library"
)

var (
	mainFolder   = regexp.MustCompile(`(?m)^\t"derived": "([^"]+)",$`)
	versionsRead = regexp.MustCompile(`(?m)^\t"read": \["([^"]+)".*\],$`)
)

func main() {
	log.SetFlags(0)
	if len(os.Args) != 3 {
		log.Fatal("usage: make entry PROGRAM=FOLDER CHECKOUT=PATH")
	}
	if err := update(context.Background(), os.Args[1], os.Args[2]); err != nil {
		log.Fatal(err)
	}
}

// update writes derived.rego beside an entry, and lists the releases in the entry's "read". It changes nothing else there.
func update(ctx context.Context, folder, checkout string) error {
	path := filepath.Join(folder, filepath.Base(folder)+".rego")
	text, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	entry := string(text)
	program, read := mainFolder.FindStringSubmatch(entry), versionsRead.FindStringSubmatch(entry)
	if program == nil || read == nil {
		return fmt.Errorf(`%s: its program needs "derived", the folder of the main package, and the first release in "read"`, path)
	}
	releases, err := deriveReleases(ctx, checkout, program[1], read[1])
	if err != nil {
		return err
	}
	var versions []string
	for _, one := range releases {
		versions = append(versions, one.version)
	}
	return errors.Join(
		os.WriteFile(filepath.Join(folder, "derived.rego"), []byte(derivedTable(library.NewModule(path, entry).Package, releases)), 0o644),
		os.WriteFile(path, []byte(strings.Replace(entry, read[0], "\t\"read\": "+list(versions)+",", 1)), 0o644),
	)
}

func list(items []string) string {
	quoted := make([]string, len(items))
	for i, item := range items {
		quoted[i] = quote(item)
	}
	return "[" + strings.Join(quoted, ", ") + "]"
}

func quote(text string) string {
	quoted, _ := json.Marshal(text)
	return string(quoted)
}
