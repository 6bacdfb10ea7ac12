package compare

import (
	"context"
	"slices"

	"scopecheck/cmd/internal/model/manifest"
	"scopecheck/cmd/internal/query/inspect"
)

// asFarAsRead does not take a chart that only one side has at hand for one that was added or removed.
func asFarAsRead(ctx context.Context, before, after inspect.Release) ([]Change, error) {
	unread := slices.Concat(without(unfetched(before), unfetched(after)), without(unfetched(after), unfetched(before)))
	before.Objects, after.Objects = readOnBothSides(before, after), readOnBothSides(after, before)
	changes, err := between(ctx, before, after)
	if len(unread) > 0 {
		changes = append(changes, Change{Unread: unread})
	}
	return changes, err
}

func unfetched(rel inspect.Release) []string {
	var causes []string
	for _, part := range rel.Unread {
		if part.Wanted != nil {
			causes = append(causes, part.Cause)
		}
	}
	return causes
}

// readOnBothSides drops the objects of each unit, such as a HelmRelease, of which the other side could read nothing.
func readOnBothSides(own, other inspect.Release) []manifest.Object {
	if other.Context.PlatformContext == nil {
		return own.Objects
	}
	read := map[string]bool{}
	for _, object := range other.Objects {
		read[object.Application] = true
	}
	return slices.DeleteFunc(slices.Clone(own.Objects), func(object manifest.Object) bool {
		return !read[object.Application] && manifest.Field(other.Context.Applications[object.Application], "complete") == false
	})
}
