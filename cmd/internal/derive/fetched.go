package derive

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"scopecheck/cmd/internal/model/manifest"
	"scopecheck/cmd/internal/model/release"
	"scopecheck/cmd/internal/safefs"
	"scopecheck/cmd/internal/source"
	"scopecheck/cmd/internal/source/store"
)

// tagMark stands, in a source's ref, for the tag of the image.
const tagMark = "{tag}"

// remoteSource matches REPOSITORY[//FOLDER][?ref=REVISION].
var remoteSource = regexp.MustCompile(`^((?:[a-z]+://|[\w.-]+@).+?)(?://(.*?))?(?:\?ref=(.+))?$`)

// unknownSourceError says why a source in another repository is not at hand. That is no fault of the settings.
type unknownSourceError string

func (e unknownSourceError) Error() string { return string(e) }

// AskForSources asks the store for each source in another repository, and reads none of them.
func AskForSources(ctx context.Context, inputs []source.Input) error {
	for _, in := range inputs {
		for i, entry := range manifest.List(in.Settings.Content, "needs") {
			written := manifest.Text(entry, "source")
			if !remoteSource.MatchString(written) {
				continue
			}
			_, err := fetchedSource(ctx, in, written)
			if _, isUnknown := errors.AsType[unknownSourceError](err); err != nil && !isUnknown {
				return in.Settings.Errorf([]any{"needs", i, "source"}, "source: %v", err)
			}
		}
	}
	return nil
}

// fetchedSource gives the path of a source in another repository, at the tag of the image that the input runs.
func fetchedSource(ctx context.Context, in source.Input, written string) (string, error) {
	parts := remoteSource.FindStringSubmatch(written)
	wanted := release.Remote{URL: parts[1], Program: cmp.Or(parts[2], "."), Version: cmp.Or(parts[3], tagMark)}
	if strings.Contains(wanted.Version, tagMark) {
		tag, err := runningTag(ctx, in, written)
		if err != nil {
			return "", err
		}
		wanted.Version = strings.ReplaceAll(wanted.Version, tagMark, tag)
	}
	found, isFetched := store.Find(wanted)
	if !isFetched {
		return "", unknownSourceError(store.AbsentError{Remote: wanted}.Error())
	}
	return safefs.Checkout{Root: found.Path}.Join(wanted.Program)
}

// runningTag gives the one tag of the images that the entries with a source name, under the user's values.
func runningTag(ctx context.Context, in source.Input, written string) (string, error) {
	rendered, _ := in.Render(ctx) // The check reports a render that fails.
	tags := map[string]bool{}
	for _, entry := range manifest.List(in.Settings.Content, "needs") {
		if manifest.Text(entry, "source") != written {
			continue
		}
		pattern := manifest.Text(entry, "image")
		if pattern == "" {
			return "", errors.New("a source in another repository needs an image, whose tag picks the revision, or else ?ref=REVISION")
		}
		picks := imagePattern(pattern)
		for _, object := range rendered.Objects {
			for _, image := range imagesIn(object.Body) {
				if parts := imageParts.FindStringSubmatch(image); slices.ContainsFunc([]string{parts[1], parts[1] + ":" + parts[2], image}, picks.MatchString) {
					tags[parts[2]] = true
				}
			}
		}
	}
	switch found := slices.Sorted(maps.Keys(tags)); {
	case len(found) > 1:
		return "", unknownSourceError(fmt.Sprintf("its image runs at the tags %q; give each an entry with that tag and its own ?ref=", found))
	case len(found) == 0 || found[0] == "" || found[0] == "latest":
		return "", unknownSourceError("no tag of its image tells the revision; add ?ref=REVISION to the source")
	default:
		return found[0], nil
	}
}

// imageParts matches any text, as a repository, a tag and a digest.
var imageParts = regexp.MustCompile(`(?s)^(.*?)(?::([^/@]*))?(?:@.*)?$`)

// imagePattern matches the end of an image's path, as the policy does for the same entry.
func imagePattern(pattern string) *regexp.Regexp {
	return regexp.MustCompile(`(^|/)` + strings.ReplaceAll(regexp.QuoteMeta(pattern), `\*`, ".*") + `$`)
}

func imagesIn(value any) (images []string) {
	if image := manifest.Text(value, "image"); image != "" {
		return []string{image}
	}
	for _, child := range slices.AppendSeq(slices.Clip(manifest.List(value)), maps.Values(manifest.Table(value))) {
		images = append(images, imagesIn(child)...)
	}
	return images
}
