package main

import (
	"context"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/Masterminds/semver/v3"

	"scopecheck/cmd/internal/derive"
	"scopecheck/cmd/internal/derive/evidence"
	"scopecheck/cmd/internal/derive/table"
	"scopecheck/cmd/internal/report/describe"
)

// deriveReleases reads a program at each release since the first. It works in a clone, and leaves the checkout alone.
func deriveReleases(ctx context.Context, checkout, program, first string) ([]release, error) {
	clone, err := os.MkdirTemp("", "entry")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(clone)
	if _, err := run(ctx, ".", "git", "clone", "--quiet", "--shared", "--no-checkout", "--", checkout, clone); err != nil {
		return nil, err
	}
	listed, err := run(ctx, clone, "git", "tag")
	if err != nil {
		return nil, err
	}
	tags, err := chooseTags(strings.Fields(listed), first)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", checkout, err)
	}
	releases := make([]release, len(tags))
	for i, tag := range tags {
		log.Println("deriving", tag.Original())
		if releases[i], err = deriveRelease(ctx, clone, program, tag); err != nil {
			return nil, fmt.Errorf("%s: %w", tag.Original(), err)
		}
	}
	return releases, nil
}

var releaseTag = regexp.MustCompile(`^v?\d+\.\d+\.\d+$`)

// chooseTags gives the first release, that which opens each later minor version, and the newest.
func chooseTags(tags []string, first string) ([]*semver.Version, error) {
	var all []*semver.Version
	for _, tag := range tags {
		if version, err := semver.NewVersion(tag); err == nil && releaseTag.MatchString(tag) {
			all = append(all, version)
		}
	}
	slices.SortFunc(all, (*semver.Version).Compare)
	start := slices.IndexFunc(all, func(version *semver.Version) bool { return version.String() == first })
	if start < 0 {
		return nil, fmt.Errorf("no tag is the release %s", first)
	}
	newest := all[len(all)-1]
	chosen := slices.CompactFunc(all[start:], func(a, b *semver.Version) bool { return a.Major() == b.Major() && a.Minor() == b.Minor() })
	return slices.CompactFunc(append(chosen, newest), (*semver.Version).Equal), nil
}

func deriveRelease(ctx context.Context, clone, program string, tag *semver.Version) (release, error) {
	if _, err := run(ctx, clone, "git", "checkout", "--quiet", "--force", "refs/tags/"+tag.Original()); err != nil {
		return release{}, err
	}
	folder := filepath.Join(clone, program)
	if sources, _ := filepath.Glob(filepath.Join(folder, "*.go")); len(sources) > 0 {
		// This downloads the modules that the program imports, and builds nothing.
		if _, err := run(ctx, folder, "go", "list", "-deps", "."); err != nil {
			return release{}, err
		}
	}
	found, err := derive.Read(ctx, []string{folder}, derive.Options{})
	if err != nil {
		return release{}, err
	}
	if len(found.Unread) > 0 {
		return release{}, fmt.Errorf("%s", found.Unread[0])
	}
	// A marker says what the authors grant, which is often more than the code asks.
	isMarked := func(request evidence.Request) bool { return request.Detail == "marker" }
	found.Requests = slices.DeleteFunc(found.Requests, isMarked)
	for i, one := range found.Cases {
		found.Cases[i].Requests = slices.DeleteFunc(one.Requests, isMarked)
	}
	found.Relocate(func(file string) string {
		return strings.TrimPrefix(filepath.ToSlash(file), filepath.ToSlash(clone)+"/")
	})
	var printed strings.Builder
	if err := describe.DerivedProgram(&printed, describe.Program{Name: "program"}, table.Of(found, "source")); err != nil {
		return release{}, err
	}
	return parseRelease(tag.String(), printed.String())
}

func run(ctx context.Context, folder, program string, arguments ...string) (string, error) {
	var complaints strings.Builder
	command := exec.CommandContext(ctx, program, arguments...)
	command.Dir, command.Stderr = folder, &complaints
	command.Env = append(os.Environ(), "GOOS=linux", "CGO_ENABLED=0", "GOTOOLCHAIN=local")
	output, err := command.Output()
	if err != nil {
		return "", fmt.Errorf("%s %s: %w\n%s", program, arguments[0], err, &complaints)
	}
	return string(output), nil
}
