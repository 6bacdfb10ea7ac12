package engine

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/open-policy-agent/opa/v1/ast"
	"github.com/open-policy-agent/opa/v1/storage"
	"github.com/open-policy-agent/opa/v1/storage/inmem"
	"github.com/open-policy-agent/opa/v1/topdown"

	"scopecheck/cmd/internal/model/release"
	"scopecheck/cmd/internal/model/verdict"
	"scopecheck/cmd/internal/policy/library"
)

const reportPackage = "lib.scopecheck.report"

// Engine compiles the parts of a library that its inputs call for, as they come. It is safe for concurrent use.
type Engine struct {
	*shared
	documents sync.Map // manifest.Digest to *converted
	contexts  sync.Map // JSON to ast.Object
	memories  sync.Map // *compiled to *memory
}

// shared is what an engine has in common with its forks.
type shared struct {
	library   *library.Library
	compilers compilers
	// preparing is held while Prepare compiles, so that no evaluation compiles less just before it.
	preparing sync.RWMutex
	store     storage.Store
}

// New makes an engine for a library.
func New(lib *library.Library) *Engine {
	return &Engine{shared: &shared{library: lib, compilers: compilers{library: lib}, store: inmem.New()}}
}

// Fork gives an engine for an unrelated input. It shares the compiled policy, and remembers its own results.
func (e *Engine) Fork() *Engine { return &Engine{shared: e.shared} }

// NewPlain makes an engine that takes no short cut: it compiles the whole library, and remembers no result.
// It is what the other is tested against.
func NewPlain(lib *library.Library) (*Engine, error) {
	plain := New(lib)
	plain.compilers.forgets = true
	var everything []string
	for _, program := range lib.Programs() {
		everything = append(everything, program.Module.Package)
	}
	for _, rule := range lib.Rules() {
		everything = append(everything, rule.Package)
	}
	_, err := plain.compilers.covering(append(everything, reportPackage))
	return plain, err
}

// Library is the policy that the engine runs.
func (e *Engine) Library() *library.Library { return e.library }

// Prepare starts to compile what the evaluation of a release will probably need, given texts that name
// its images, such as a chart's values, and the traits that it is expected to have.
func (e *Engine) Prepare(texts []string, expected ...string) {
	// A failure shows again in Evaluate.
	e.preparing.Lock()
	go func() {
		defer e.preparing.Unlock()
		present := newTraits(expected...)
		present.addMentioned(e.library.Rules(), texts)
		_, _ = e.compilers.covering(e.forVerdict(present, texts))
	}()
}

// Warm starts to parse what every verdict needs, while the input is still being read.
func (e *Engine) Warm() {
	go func() {
		e.compilers.mutex.Lock()
		defer e.compilers.mutex.Unlock()
		// A failure shows again in Evaluate.
		_ = e.compilers.parse(e.library.Closure(e.forVerdict(traits{}, nil)...))
	}()
}

// Evaluate runs the rules. Previous, if not nil, is the same chart without the setting under test.
func (e *Engine) Evaluate(ctx context.Context, rel release.Release, previous *release.Release) (verdict.Verdict, error) {
	in, err := e.input(rel, previous)
	if err != nil {
		return verdict.Verdict{}, err
	}
	var result verdict.Verdict
	if err := e.run(ctx, e.forVerdict(in.traits, in.images), reportPackage+".verdict", in, &result); err != nil {
		return result, fmt.Errorf("%s: %w", rel.Path, err)
	}
	// An earlier input may have brought in rules that have nothing to look at in this one. They do not count as passed.
	result.Rules = slices.DeleteFunc(result.Rules, func(id string) bool {
		rule, _ := e.library.Rule(id)
		return !in.traits.admit(rule)
	})
	return result, nil
}

// Query evaluates a rule of the library, such as "lib.scopecheck.report.queries.workloads", into a Go value.
func (e *Engine) Query(ctx context.Context, rel release.Release, rule string, into any) error {
	in, err := e.input(rel, nil)
	if err != nil {
		return err
	}
	packages := append(e.programsIn(in.images), rule[:strings.LastIndex(rule, ".")])
	if err := e.run(ctx, packages, rule, in, into); err != nil {
		return fmt.Errorf("%s: %w", rel.Path, err)
	}
	return nil
}

func (e *Engine) forVerdict(present traits, texts []string) []string {
	packages := append(e.programsIn(texts), reportPackage)
	for _, rule := range e.library.Rules() {
		if present.admit(rule) {
			packages = append(packages, rule.Package)
		}
	}
	return packages
}

func (e *Engine) programsIn(texts []string) []string {
	var packages []string
	for _, program := range e.library.Programs() {
		if slices.ContainsFunc(texts, program.OccursIn) {
			packages = append(packages, program.Module.Package)
		}
	}
	return packages
}

func (e *Engine) run(ctx context.Context, packages []string, rule string, in input, into any) error {
	e.preparing.RLock()
	compiler, err := e.compilers.covering(packages)
	e.preparing.RUnlock()
	if err != nil {
		return err
	}
	cancel := topdown.NewCancel()
	defer context.AfterFunc(ctx, cancel.Cancel)()
	var answer *ast.Term
	err = storage.Txn(ctx, e.store, storage.TransactionParams{}, func(txn storage.Transaction) (err error) {
		ask := func(asked *call, cache topdown.VirtualCache) (*ast.Term, error) {
			// OPA's index reads the input in a rule's stead, and asks no cache about a rule that it rules out.
			answers, err := topdown.NewQuery(asked.query()).WithCompiler(compiler.Compiler).WithStore(e.store).WithTransaction(txn).
				WithInput(in.term).WithCancel(cancel).WithVirtualCache(cache).WithIndexing(cache == nil).Run(ctx)
			if len(answers) == 0 {
				return nil, err
			}
			return answers[0][resultName], err
		}
		var cache topdown.VirtualCache
		if known := e.memoFor(compiler, in); known != nil {
			cache = newRecall(known, ask)
		}
		answer, err = ask(&call{path: ast.MustParseRef("data." + rule)}, cache)
		return err
	})
	switch {
	case ctx.Err() != nil:
		return context.Cause(ctx)
	case err != nil:
		return fmt.Errorf("evaluating the policy: %w", err)
	case answer == nil:
		return fmt.Errorf("the policy has no answer for %s", rule)
	}
	return decode(answer.Value, into)
}

func decode(value ast.Value, into any) error {
	plain, err := ast.JSONWithOpt(value, ast.JSONOpt{SortSets: true})
	if err != nil {
		return err
	}
	text, err := json.Marshal(plain)
	if err != nil {
		return err
	}
	return json.Unmarshal(text, into)
}
