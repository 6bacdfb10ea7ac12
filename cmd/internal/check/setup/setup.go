// Package setup writes the first settings and the CI job of a repository, from what a check of it has found.
package setup

import (
	"cmp"
	"embed"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"text/template"

	"scopecheck/cmd/internal/config"
	"scopecheck/cmd/internal/model/release"
	"scopecheck/cmd/internal/model/result"
	"scopecheck/cmd/internal/model/verdict"
	"scopecheck/cmd/internal/safefs"
)

// BaselineFile holds the findings that the job accepts.
const BaselineFile = ".scopecheck-baseline.json"

// UnknownRepository stands in the job where scopecheck does not know its own address.
const UnknownRepository = "https://git.example.com/scopecheck"

// The CI systems.
const (
	GitHub = "github"
	GitLab = "gitlab"
)

const gitLabFile = ".gitlab-ci.yml"

//go:embed templates
var texts embed.FS

// Plan is what is known of the repository in the working directory.
type Plan struct {
	Paths   []string
	Results []result.Result
	// System is GitHub or GitLab.
	System string
	// Repository publishes the release of scopecheck that has Version. Without a version, the latest is taken.
	Repository, Version string
}

// File is one to write.
type File struct {
	Path, Purpose string
	Content       []byte
}

// plainWord needs no quotes in YAML or in a shell, and is no flag.
var plainWord = regexp.MustCompile(`^[\w.][\w./:@+-]*$`)

// Validate refuses what a job could not hold as it is.
func (p Plan) Validate() error {
	if tree, isTracked := safefs.Find("."); isTracked && tree.Root != "." {
		return fmt.Errorf("run init at the top of the repository, %s, where the CI job will run", tree.Root)
	}
	for _, word := range append(slices.Clip(p.Paths), p.Repository) {
		if !plainWord.MatchString(word) || strings.HasSuffix(word, ":") || word != p.Repository && !filepath.IsLocal(word) {
			return fmt.Errorf("%q cannot go into a CI job; give a path inside the repository, without spaces or special characters", word)
		}
	}
	return nil
}

// SystemHere guesses which CI system runs the repository.
func SystemHere() string {
	tree, _ := safefs.Find(".")
	if exists(gitLabFile) || slices.ContainsFunc(tree.Remotes, func(address string) bool { return strings.HasPrefix(address, "gitlab.") }) {
		return GitLab
	}
	return GitHub
}

// Files gives the settings, the baseline and the job.
func (p Plan) Files(baseline []byte) ([]File, error) {
	settings := File{Path: config.FileName, Purpose: "the settings"}
	if at := slices.IndexFunc(config.FileNames, exists); at >= 0 {
		settings.Path = config.FileNames[at]
	}
	job := File{Path: ".github/workflows/scopecheck.yaml", Purpose: "the job that checks each pull request"}
	if p.System == GitLab {
		job = File{Path: ".gitlab/scopecheck.yml", Purpose: "the job that checks each merge request; list it under include: in " + gitLabFile}
	}
	var settingsErr, jobErr error
	settings.Content, settingsErr = p.fill("settings.yaml")
	job.Content, jobErr = p.fill(p.System + ".yaml")
	return []File{settings, {BaselineFile, "today's findings, so that only new ones fail the job", baseline}, job}, cmp.Or(settingsErr, jobErr)
}

func (p Plan) fill(name string) ([]byte, error) {
	parsed, err := template.New(name).Delims("[[", "]]").Funcs(template.FuncMap{"quote": strconv.QuoteToASCII}).ParseFS(texts, "templates/"+name)
	if err != nil {
		return nil, err
	}
	var text strings.Builder
	err = parsed.Execute(&text, p.facts())
	return []byte(text.String()), err
}

// facts are what the templates say.
type facts struct {
	Paths, Baseline, Installer string
	HasGo, HasMany, Fetches    bool
	// Unreadable holds the paths that could not be checked, and Unknown the workloads that have roles but unknown needs.
	Unreadable, Unknown []string
}

func (p Plan) facts() facts {
	known := facts{Paths: strings.Join(p.Paths, " "), Baseline: BaselineFile, HasGo: exists("go.mod"), HasMany: len(p.Results) > 1}
	known.Installer = p.Repository + "/releases/latest/download/install.sh"
	if p.Version != "" {
		known.Installer = p.Repository + "/releases/download/v" + p.Version + "/install.sh"
	}
	for _, checked := range p.Results {
		known.Fetches = known.Fetches || slices.ContainsFunc(checked.Unread, func(part release.Unread) bool { return part.Wanted != nil })
		if len(checked.Errors) > 0 {
			known.Unreadable = append(known.Unreadable, filepath.ToSlash(checked.Path))
		}
		for _, workload := range checked.Covered(verdict.Unknown) {
			if workload.Bound {
				known.Unknown = append(known.Unknown, workload.ID)
			}
		}
	}
	return known
}

// NextStep says what the user has to do first.
func (p Plan) NextStep() string {
	switch known := p.facts(); {
	case len(known.Unreadable) > 0:
		return "the job will fail on each ERROR above; correct those, or give values or an exclude in " + config.FileName
	case known.Fetches:
		return "the baseline lacks what is not downloaded; run scopecheck fetch " + known.Paths + ", delete " + BaselineFile + " and run init again"
	case p.Repository == UnknownRepository:
		return "in the job, replace " + UnknownRepository + " with the address that you got scopecheck from, and commit these files"
	default:
		return "commit these files"
	}
}

// Write makes the file, unless there is one already, and reports whether it did.
func (f File) Write() (bool, error) {
	if exists(f.Path) {
		return false, nil
	}
	path, err := safefs.Checkout{Root: "."}.Join(f.Path)
	if err != nil {
		return false, err
	}
	return true, safefs.WriteWhole(path, f.Content, 0o644)
}

func exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}
