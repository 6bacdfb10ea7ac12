package main

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"

	"scopecheck/cmd/internal/model/kinds"
)

var (
	// The constructor of a generated client names the kind, the resource and, if it has one, the namespace.
	clientConstructor = regexp.MustCompile(`gentype\.NewClient\w*\[\*\w+\.(\w+).*\(\s+"(\w+)",\s+.*\s+.*\s+(namespace|""),`)
	clientSubresource = regexp.MustCompile(`SubResource\("(\w+)"\)`)
	groupName         = regexp.MustCompile(`const GroupName = "(.*)"`)
)

// addFromClients adds what the generated clients of k8s.io/client-go know. It reads their
// source, because their types tell neither a resource's name nor its scope.
func (c *catalogue) addFromClients(ctx context.Context) error {
	listed, err := exec.CommandContext(ctx, "go", "list", "-f", "{{.Module.Dir}}", "k8s.io/client-go/rest", "k8s.io/api/core/v1").Output()
	if err != nil {
		return fmt.Errorf("finding the k8s.io modules: %w", err)
	}
	clientModule, apiModule, _ := strings.Cut(strings.TrimSpace(string(listed)), "\n")
	typed := filepath.Join(clientModule, "kubernetes", "typed")
	files, err := filepath.Glob(filepath.Join(typed, "*", "*", "*.go"))
	if err != nil {
		return err
	}
	clients := 0
	for _, file := range files {
		source, err := os.ReadFile(file)
		if err != nil {
			return err
		}
		found, ok := readClient(string(source))
		if !ok {
			continue
		}
		if found.Group, err = readGroup(filepath.Join(apiModule, strings.TrimPrefix(filepath.Dir(file), typed))); err != nil {
			return err
		}
		c.add(found)
		clients++
	}
	if clients == 0 {
		return fmt.Errorf("%s: no generated client has the expected shape", typed)
	}
	return nil
}

func readClient(source string) (resource, bool) {
	match := clientConstructor.FindStringSubmatch(source)
	// A client that cannot create, such as that of evictions, stands for a subresource.
	if match == nil || !strings.Contains(source, "\tCreate(ctx") {
		return resource{}, false
	}
	found := resource{Kind: kinds.Kind{
		Unserved: true, Kind: match[1], Singular: strings.ToLower(match[1]), Resource: match[2], Namespaced: match[3] == "namespace",
	}}
	if strings.Contains(source, "\tUpdateStatus(ctx") {
		found.subresources = []string{"status"}
	}
	for _, subresource := range clientSubresource.FindAllStringSubmatch(source, -1) {
		found.subresources = append(found.subresources, subresource[1])
	}
	return found, true
}

func readGroup(apiPackage string) (string, error) {
	source, err := os.ReadFile(filepath.Join(apiPackage, "register.go"))
	if err != nil {
		return "", err
	}
	match := groupName.FindSubmatch(source)
	if match == nil {
		return "", fmt.Errorf("%s: no GroupName", apiPackage)
	}
	return string(match[1]), nil
}
