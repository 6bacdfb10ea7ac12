package argocd

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"regexp"
	"strings"

	"scopecheck/cmd/internal/safefs"
)

// What a single * matches. Argo CD lets it cross folders everywhere but in valueFiles.
const (
	anyText    = `.*`
	oneSegment = `[^/]*`
)

const globMarks = "*?[{"

var globToken = regexp.MustCompile(`(?s)\*\*/|\*\*|\[[^]]+\]|.`)

// compileGlob reads *, **, ?, [classes] and {alternatives}.
func compileGlob(pattern, star string) (*regexp.Regexp, error) {
	depth := 0
	expression := globToken.ReplaceAllStringFunc(strings.TrimPrefix(pattern, "./"), func(token string) string {
		switch {
		case token == "**/":
			return `(?:.*/)?`
		case token == "**":
			return anyText
		case token == "*":
			return star
		case token == "?":
			return `[^/]`
		case token == "{":
			depth++
			return `(?:`
		case token == "," && depth > 0:
			return `|`
		case token == "}" && depth > 0:
			depth--
			return `)`
		case len(token) > 1 && token[0] == '[':
			return strings.Replace(token, "[!", "[^", 1)
		default:
			return regexp.QuoteMeta(token)
		}
	})
	compiled, err := regexp.Compile("^" + expression + "$")
	if err != nil {
		return nil, fmt.Errorf("%q is not a valid pattern", pattern)
	}
	return compiled, nil
}

// fixedFolder is the deepest folder that holds every match of a pattern.
func fixedFolder(pattern string) string {
	if mark := strings.IndexAny(pattern, globMarks); mark >= 0 {
		pattern = pattern[:mark]
	}
	return path.Dir(pattern)
}

// filesUnder lists the files below a folder of the repository, by their paths from its root.
func filesUnder(repository safefs.Checkout, folder string) ([]string, error) {
	var files []string
	err := fs.WalkDir(os.DirFS(repository.Root), folder, func(name string, entry fs.DirEntry, err error) error {
		switch {
		case errors.Is(err, fs.ErrNotExist):
		case err != nil:
			return err
		case entry.Name() == ".git" && entry.IsDir():
			return fs.SkipDir
		case !entry.IsDir():
			files = append(files, name)
		}
		return nil
	})
	return files, err
}
