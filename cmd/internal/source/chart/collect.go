package chart

import (
	"bytes"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"helm.sh/helm/v3/pkg/chart/loader"
	"helm.sh/helm/v3/pkg/ignore"

	"scopecheck/cmd/internal/model/document"
)

// Limits on a chart's files, with its archives unpacked. The sizes are helm's own.
const (
	maxFileBytes  = 5 << 20
	maxChartBytes = 100 << 20
	maxFiles      = 20_000
	maxNesting    = 64
)

var subchartArchive = regexp.MustCompile(`^(charts/[^/]+/)*charts/[^/_.][^/]*\.tgz$`)

// collector gathers the files of a chart and its subcharts, within the limits.
type collector struct {
	// top is the chart's path, and boundary the real path of the folder that no link may leave.
	top, boundary string
	rules         *ignore.Rules

	files, examples []*loader.BufferedFile
	bytes, entries  int
	// paths holds top, and the targets of links.
	paths []string
}

func collectFiles(chartPath string) (*collector, error) {
	info, err := os.Stat(chartPath)
	if err != nil {
		return nil, document.FileError(chartPath, err)
	}
	c := &collector{top: chartPath, paths: []string{chartPath}}
	if info.IsDir() {
		err = c.addChartFolder()
	} else {
		err = c.addChartArchive()
	}
	return c, err
}

func (c *collector) addChartArchive() error {
	archive, err := os.Open(c.top)
	if err != nil {
		return document.FileError(c.top, err)
	}
	defer func() { _ = archive.Close() }()
	return c.addArchive("", archive)
}

func (c *collector) addChartFolder() error {
	folder, err := realPath(c.top)
	if err != nil {
		return document.FileError(c.top, err)
	}
	c.boundary = repositoryOf(folder)
	if c.rules, err = c.ignoreRules(); err != nil {
		return err
	}
	c.rules.AddDefaults()
	if err := c.addFolder("", []string{folder}); err != nil {
		return err
	}
	return c.addExamples()
}

func isExample(name string) bool {
	return path.Dir(name) == "ci" && (strings.HasSuffix(name, "values.yaml") || strings.HasSuffix(name, "values.yml"))
}

// addExamples reads past .helmignore, which often names the ci folder.
func (c *collector) addExamples() error {
	c.examples = nil
	entries, _ := os.ReadDir(c.shown("ci"))
	for _, entry := range entries {
		name := path.Join("ci", entry.Name())
		if info, err := os.Stat(c.shown(name)); err != nil || !info.Mode().IsRegular() || !isExample(name) {
			continue
		}
		if _, err := c.follow(name); err != nil {
			return err
		}
		data, err := readFile(c.shown(name))
		if err != nil {
			return err
		}
		if err := c.count(name, len(data)); err != nil {
			return err
		}
		c.examples = append(c.examples, &loader.BufferedFile{Name: name, Data: data})
	}
	return nil
}

func (c *collector) ignoreRules() (*ignore.Rules, error) {
	file := c.shown(ignore.HelmIgnore)
	if info, err := os.Stat(file); err != nil || !info.Mode().IsRegular() {
		return ignore.Empty(), nil //nolint:nilerr // The walk reports a file that it cannot read.
	}
	if _, err := c.follow(ignore.HelmIgnore); err != nil {
		return nil, err
	}
	text, err := readFile(file)
	if err != nil {
		return nil, err
	}
	rules, err := ignore.Parse(bytes.NewReader(asUTF8(text)))
	if err != nil {
		return nil, document.FileError(file, err)
	}
	return rules, nil
}

// addFolder takes the real paths of the folder and its parents, to notice a loop of links.
func (c *collector) addFolder(name string, trail []string) error {
	entries, err := os.ReadDir(c.shown(name))
	if err != nil {
		return document.FileError(c.shown(name), err)
	}
	for _, entry := range entries {
		if err := c.addEntry(path.Join(name, entry.Name()), entry, trail); err != nil {
			return err
		}
	}
	return nil
}

func (c *collector) addEntry(name string, entry fs.DirEntry, trail []string) error {
	info, err := os.Stat(c.shown(name))
	if err != nil {
		return document.FileError(c.shown(name), err)
	}
	if c.rules.Ignore(name, info) || info.IsDir() && entry.Name() == ".git" {
		return nil
	}
	target := filepath.Join(trail[len(trail)-1], entry.Name())
	if entry.Type()&fs.ModeSymlink != 0 {
		if target, err = c.follow(name); err != nil {
			return err
		}
	}
	switch {
	case slices.Contains(trail, target):
		return fmt.Errorf("%s: the link leads back to a folder that holds it", c.shown(name))
	case info.IsDir():
		if err := c.count(name, 0); err != nil {
			return err
		}
		return c.addFolder(name, append(slices.Clip(trail), target))
	case !info.Mode().IsRegular():
		return fmt.Errorf("%s: not a regular file", c.shown(name))
	}
	data, err := readFile(c.shown(name))
	if err != nil {
		return err
	}
	return c.addFile(name, bytes.TrimPrefix(data, []byte("\ufeff")))
}

func (c *collector) follow(name string) (string, error) {
	target, err := realPath(c.shown(name))
	if err != nil {
		return "", document.FileError(c.shown(name), err)
	}
	if inside, err := filepath.Rel(c.boundary, target); err != nil || !filepath.IsLocal(inside) {
		return "", fmt.Errorf("%s: the link leads outside %s", c.shown(name), c.boundary)
	}
	c.paths = append(c.paths, target)
	return target, nil
}

// addFile unpacks a subchart's archive in place, so that archives inside archives count against one limit.
func (c *collector) addFile(name string, data []byte) error {
	if err := c.count(name, len(data)); err != nil {
		return err
	}
	if subchartArchive.MatchString(name) {
		return c.addArchive(name, bytes.NewReader(data))
	}
	c.files = append(c.files, &loader.BufferedFile{Name: name, Data: data})
	if isExample(name) {
		c.examples = append(c.examples, &loader.BufferedFile{Name: name, Data: data})
	}
	return nil
}

func (c *collector) addArchive(name string, archive io.ReadSeeker) error {
	files, err := unpack(archive)
	if err != nil {
		return fmt.Errorf("%s: %w", c.shown(name), err)
	}
	for _, file := range files {
		if err := c.addFile(path.Join(name, file.Name), file.Data); err != nil {
			return err
		}
	}
	return nil
}

func (c *collector) count(name string, size int) error {
	c.entries++
	c.bytes += size
	switch {
	case c.entries > maxFiles:
		return fmt.Errorf("%s: the chart has more than %d files", c.top, maxFiles)
	case c.bytes > maxChartBytes:
		return fmt.Errorf("%s: the chart is larger than %d MiB", c.top, maxChartBytes>>20)
	case strings.Count(name, "/") > maxNesting:
		return fmt.Errorf("%s: folders or archives nest more than %d deep", c.top, maxNesting)
	}
	return nil
}

func (c *collector) shown(name string) string { return filepath.Join(c.top, filepath.FromSlash(name)) }

// repositoryOf returns the root of the git work tree that holds a folder, or else the folder.
func repositoryOf(folder string) string {
	for at := folder; ; at = filepath.Dir(at) {
		if _, err := os.Lstat(filepath.Join(at, ".git")); err == nil {
			return at
		}
		if at == filepath.Dir(at) {
			return folder
		}
	}
}

func realPath(file string) (string, error) {
	absolute, err := filepath.Abs(file)
	if err != nil {
		return "", err
	}
	return filepath.EvalSymlinks(absolute)
}

// asUTF8 reads UTF-16 too. Text that is neither is left for its parser to judge.
func asUTF8(text []byte) []byte {
	if normal, err := document.Normalize(text); err == nil {
		return normal
	}
	return text
}

func readFile(file string) ([]byte, error) {
	reader, err := os.Open(file)
	if err != nil {
		return nil, document.FileError(file, err)
	}
	defer func() { _ = reader.Close() }()
	return readCapped(reader, file)
}

func readCapped(reader io.Reader, file string) ([]byte, error) {
	data, err := io.ReadAll(io.LimitReader(reader, maxFileBytes+1))
	if err != nil {
		return nil, document.FileError(file, err)
	}
	if len(data) > maxFileBytes {
		return nil, fmt.Errorf("%s: the file is larger than %d MiB", file, maxFileBytes>>20)
	}
	return data, nil
}
