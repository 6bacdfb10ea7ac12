package fetch

import (
	"cmp"
	"context"
	"fmt"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"

	"scopecheck/cmd/internal/safefs"
)

// downloadModules brings what a Go program imports into Go's own cache, since its requests cannot be read without that.
// The go command verifies each module against go.sum, runs none, and contacts nobody for one that it has.
func (f *fetcher) downloadModules(ctx context.Context, root, program string) error {
	module := moduleOf(safefs.Checkout{Root: root}, program)
	if module == "" {
		return nil
	}
	environment := append(os.Environ(), "GOTOOLCHAIN=local", "GIT_TERMINAL_PROMPT=0")
	if f.hosts != nil {
		proxies, err := f.allowedProxies(ctx)
		if err != nil {
			return err
		}
		environment = append(environment, "GOPROXY="+proxies, "GONOPROXY=none", "GOSUMDB=off", "GOVCS=*:off")
	}
	return f.retry(ctx, func(ctx context.Context) error {
		command := exec.CommandContext(ctx, "go", "mod", "download")
		complaints := &lastWords{}
		command.Dir, command.Env, command.Stderr, command.WaitDelay = module, environment, complaints, time.Second
		endWithChildren(command)
		if err := command.Run(); err != nil {
			said, _, _ := strings.Cut(urlInGit.ReplaceAllString(string(complaints.text), "$1"), "\n")
			return fmt.Errorf("its Go modules: %s", cmp.Or(strings.Replace(said, "GOPROXY=off", "the list of allowed hosts", 1), err.Error()))
		}
		return nil
	})
}

// moduleOf gives the folder of the go.mod that governs a path, or "" if there is none or its imports are vendored.
func moduleOf(repository safefs.Checkout, path string) string {
	has := func(folder, name string) bool {
		_, err := os.Stat(filepath.Join(folder, name))
		return err == nil
	}
	for folder := filepath.Join(repository.Root, path); repository.Holds(folder); folder = filepath.Dir(folder) {
		if has(folder, "vendor/modules.txt") {
			return ""
		} else if has(folder, "go.mod") {
			return folder
		}
	}
	return ""
}

// allowedProxies is the user's GOPROXY without "direct", which would contact any host that go.mod names.
func (f *fetcher) allowedProxies(ctx context.Context) (string, error) {
	command := exec.CommandContext(ctx, "go", "env", "GOPROXY")
	command.Env = append(os.Environ(), "GOTOOLCHAIN=local")
	setting, err := command.Output()
	if err != nil {
		return "", fmt.Errorf("its Go modules: %w", err)
	}
	var allowed []string
	for _, proxy := range strings.FieldsFunc(string(setting), func(r rune) bool { return strings.ContainsRune(",|\r\n", r) }) {
		if address, err := url.Parse(proxy); err == nil && address.Host != "" && f.hosts.admit(address.Host) == nil {
			allowed = append(allowed, proxy)
		}
	}
	return cmp.Or(strings.Join(allowed, ","), "off"), nil
}
