package facts

import (
	"hash/maphash"

	"scopecheck/cmd/internal/model/memo"
	"scopecheck/cmd/internal/shell/requests"
	"scopecheck/cmd/internal/shell/script"
)

// traceKey holds all that a trace depends on, the larger parts as hashes.
type traceKey struct {
	args, variables, files uint64
	dir, kinds             string
	complete               bool
}

var (
	traces    memo.Table[traceKey, script.Trace]
	traceSeed = maphash.MakeSeed()
)

// traceOnce follows a command, unless another render has run it in the same surroundings.
func traceOnce(args []string, environment script.Environment, input *requests.Input) script.Trace {
	key := traceKey{
		variables: hashEntries(environment.Variables), files: hashEntries(environment.Files),
		dir: environment.Dir, kinds: input.CustomKinds(), complete: environment.Complete,
	}
	for position, arg := range args {
		key.args += hashEntry(position, arg)
	}
	return traces.Get(key, func() script.Trace { return script.Exec(args, environment) })
}

// hashEntries adds up, since a map has no order.
func hashEntries[V comparable](table map[string]V) (sum uint64) {
	for key, value := range table {
		sum += hashEntry(key, value)
	}
	return sum
}

func hashEntry[K, V comparable](key K, value V) uint64 {
	return maphash.Comparable(traceSeed, struct {
		key   K
		value V
	}{key, value})
}
