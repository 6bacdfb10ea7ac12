package source

import (
	"slices"
	"strings"

	"scopecheck/cmd/internal/model/manifest"
	"scopecheck/cmd/internal/model/release"
)

// withUnlistedKinds adds to a release's unread parts the kinds that a snapshot among its objects, or of its cluster, lacks.
// The policy takes just those kinds for unknown, so the release as a whole is not partial.
func withUnlistedKinds(rel release.Release) []release.Unread {
	unread := slices.Clip(rel.Unread)
	for _, objects := range [][]manifest.Object{rel.Objects, rel.Cluster} {
		for _, object := range objects {
			kinds := object.UnlistedKinds()
			if len(kinds) == 0 {
				continue
			}
			cause := "the snapshot could not list these kinds, so they count as unknown: " + strings.Join(kinds, ", ")
			if part := (release.Unread{File: object.File, Cause: cause, Expected: true, HidesNothing: true}); !slices.Contains(unread, part) {
				unread = append(unread, part)
			}
		}
	}
	return unread
}
