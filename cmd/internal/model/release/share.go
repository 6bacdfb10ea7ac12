package release

import (
	"fmt"
	"slices"
	"strings"
)

// Share counts the declarations of one kind, such as HelmReleases, and those that were read whole.
type Share struct {
	Kind           string
	Checked, Total int
}

// Shares holds one Share for each kind, in the order of their names.
type Shares []Share

// With adds more to the counts.
func (s Shares) With(more ...Share) Shares {
	sum := slices.Clone(s)
	for _, share := range more {
		at, found := slices.BinarySearchFunc(sum, share.Kind, func(held Share, kind string) int { return strings.Compare(held.Kind, kind) })
		if !found {
			sum = slices.Insert(sum, at, Share{Kind: share.Kind})
		}
		sum[at].Checked += share.Checked
		sum[at].Total += share.Total
	}
	return sum
}

// String gives the counts in words, such as "3 of 4 HelmReleases (75%)".
func (s Shares) String() string {
	var parts []string
	for _, share := range s {
		kind := share.Kind
		if share.Total != 1 {
			kind += "s"
		}
		parts = append(parts, fmt.Sprintf("%d of %d %s (%d%%)", share.Checked, share.Total, kind, 100*share.Checked/share.Total))
	}
	return strings.Join(parts, ", ")
}
