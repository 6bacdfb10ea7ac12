package inspect

import "context"

// Link leads from a workload to its account, from there to a binding, or from there to a role.
type Link struct {
	From string `json:"from"`
	To   string `json:"to"`
	// Faults is empty for a sound link.
	Faults []string `json:"faults"`
}

// Holder is a workload with what its account holds.
type Holder struct {
	ID      string    `json:"id"`
	Account string    `json:"account"`
	Allowed []Holding `json:"allowed"`
	// Foreign names the roles that it is bound to and the input does not hold.
	Foreign []string `json:"foreign"`
}

// Holding is a single request that is allowed. It has no Account, and may hold wildcards.
type Holding struct {
	Question
	// Target is all but the verb, in words.
	Target string `json:"target"`
}

// Links lists how the release's workloads come by their roles.
func (r Release) Links(ctx context.Context) ([]Link, error) {
	var links []Link
	err := r.Engine.Query(ctx, r.Release, "lib.scopecheck.report.graph.links", &links)
	return links, err
}

// Holders lists the release's workloads with what they hold.
func (r Release) Holders(ctx context.Context) ([]Holder, error) {
	var holders []Holder
	err := r.Engine.Query(ctx, r.Release, queries+"held", &holders)
	return holders, err
}
