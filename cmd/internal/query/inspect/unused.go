package inspect

import (
	"context"

	"scopecheck/cmd/internal/model/verdict"
)

// Surplus is what an account is granted beyond the needs of its workloads.
type Surplus struct {
	Account string `json:"account"`
	// Unknown lists the workloads whose needs are not fully known. With any, no grant can be judged.
	Unknown []string      `json:"unknown"`
	Grants  []UnusedGrant `json:"grants"`
	// Idle is set where no workload of the input runs as the account.
	Idle bool `json:"idle"`
	// Foreign lists the bound roles that the input does not hold.
	Foreign []string `json:"foreign"`
}

// UnusedGrant is the part of one rule that no need uses, or that goes further than the needs do.
type UnusedGrant struct {
	Phrase string        `json:"phrase"`
	Remark string        `json:"remark"`
	Role   string        `json:"role"`
	At     verdict.Place `json:"at"`
}

// Unused lists each account that a binding reaches.
func (r Release) Unused(ctx context.Context) ([]Surplus, error) {
	var accounts []Surplus
	err := r.Engine.Query(ctx, r.Release, "lib.scopecheck.report.unused.accounts", &accounts)
	for _, account := range accounts {
		for i, grant := range account.Grants {
			account.Grants[i].At = r.Locate(grant.At)
		}
	}
	return accounts, err
}
