package chart

import (
	"context"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"scopecheck/cmd/internal/model/manifest"
	"scopecheck/cmd/internal/model/release"
	"scopecheck/cmd/internal/source/chart/interp"
)

// HelmVersion is a major version of Helm. The zero value stands for none chosen, and follows Helm 3.
type HelmVersion int

// The versions.
const (
	Helm3 HelmVersion = 3
	Helm4 HelmVersion = 4
)

// Set reads a flag.
func (v *HelmVersion) Set(text string) error {
	number, _ := strconv.Atoi(text)
	if *v = HelmVersion(number); *v != Helm3 && *v != Helm4 {
		return errors.New("it must be 3 or 4")
	}
	return nil
}

func (v HelmVersion) String() string { return strconv.Itoa(int(v)) }

// Type names the values in a flag's help.
func (HelmVersion) Type() string { return "3|4" }

// helm4Release is what .Capabilities.HelmVersion says under Helm 4.
const helm4Release = "v4.3"

// Given reads values as one version of Helm does.
type Given func(HelmVersion) (map[string]any, error)

// chooseHelm decides whose rules hold if the user chose no Helm: those of Helm 3, unless only Helm 4 renders the chart.
// Wherever the two disagree, the chart's releases say so.
func (c *Chart) chooseHelm(ctx context.Context, given Given) (Start, error) {
	own, ownRelease, err := c.attempt(ctx, given)
	if c.options.HelmVersion != 0 || errors.Is(err, ErrOverLimit) {
		return own, err
	}
	newer, newerRelease, newerErr := c.with(func(options *Options) { options.HelmVersion = Helm4 }).attempt(ctx, given)
	const choose = "; to choose, pass --helm-version or set helmVersion"
	switch {
	case err == nil && newerErr != nil:
		own.Chart = c.noting(fmt.Sprintf("taken as Helm 3 renders it, but Helm 4 cannot (%v)"+choose, newerErr))
	case err == nil:
		if differs := firstDifference(ownRelease.Objects, newerRelease.Objects); differs != nil {
			own.Chart = c.noting(fmt.Sprintf("taken as Helm 3 renders it; under Helm 4 the %s %s comes out differently"+choose, differs.Kind(), differs.Name()))
		}
	case newerErr == nil:
		newer.Chart = newer.Chart.noting(fmt.Sprintf("taken as Helm 4 renders it, since Helm 3 cannot (%v)"+choose, err))
		return newer, nil
	case needsHelm4(err):
		return newer, newerErr
	}
	return own, err
}

func (c *Chart) attempt(ctx context.Context, given Given) (Start, release.Release, error) {
	values, err := given(c.options.HelmVersion)
	if err != nil {
		return Start{Chart: c}, release.Release{}, err
	}
	rendering, err := c.Trace(ctx, values)
	return Start{c, values}, rendering.Release, err
}

func needsHelm4(err error) bool {
	stopped, ok := errors.AsType[*interp.Error](err)
	return ok && stopped.Kind == interp.NeedsHelm4
}

// noting gives the same chart with a remark on each of its releases.
func (c *Chart) noting(remark string) *Chart {
	noted := *c
	noted.remarks = append(slices.Clip(c.remarks), release.Unread{File: c.path, Cause: remark, Expected: true, HidesNothing: true})
	return &noted
}

// firstDifference returns an object that one list holds and the other does not, or nil.
func firstDifference(a, b []manifest.Object) *manifest.Object {
	if len(a) < len(b) {
		a, b = b, a
	}
	for i := range a {
		if i >= len(b) || a[i].Digest != b[i].Digest && !reflect.DeepEqual(substanceOf(a[i].Body), substanceOf(b[i].Body)) {
			return &a[i]
		}
	}
	return nil
}

// substanceOf leaves out what means nothing to Kubernetes, such as a null, and the checksums that follow from it.
func substanceOf(content any) any {
	switch content := content.(type) {
	case map[string]any:
		kept := map[string]any{}
		for key, entry := range content {
			if entry = substanceOf(entry); entry != nil && !strings.Contains(key, "checksum") {
				kept[key] = entry
			}
		}
		if len(kept) == 0 {
			return nil
		}
		return kept
	case []any:
		kept := make([]any, len(content))
		for i, element := range content {
			kept[i] = substanceOf(element)
		}
		return kept
	default:
		return content
	}
}
