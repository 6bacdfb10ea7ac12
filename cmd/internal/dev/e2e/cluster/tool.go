package cluster

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
)

// Tool finds a program in the project's .tools/bin, or else on PATH.
func Tool(name string) (string, error) {
	if root, err := ProjectRoot(); err == nil {
		if path, err := exec.LookPath(filepath.Join(root, ".tools", "bin", name)); err == nil {
			return path, nil
		}
	}
	path, err := exec.LookPath(name)
	if err != nil {
		return "", fmt.Errorf("%s is neither in .tools/bin nor on PATH: run `make tools`, which needs micromamba (see docs/development.md)", name)
	}
	return path, nil
}

// ProjectRoot is the nearest folder, from the working directory up, that holds go.mod.
func ProjectRoot() (string, error) {
	dir, err := os.Getwd()
	if err != nil {
		return "", err
	}
	for ; dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if _, err := os.Stat(filepath.Join(dir, "go.mod")); err == nil {
			return dir, nil
		}
	}
	return "", errors.New("the working directory is outside the project")
}
