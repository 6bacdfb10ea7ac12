package engine

import (
	"fmt"
	"maps"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/open-policy-agent/opa/v1/ast"
	"golang.org/x/sync/errgroup"

	"scopecheck/cmd/internal/policy/library"
)

// compilers holds one compiled policy, and replaces it with a larger one when an input needs more.
type compilers struct {
	library *library.Library
	forgets bool

	mutex    sync.Mutex
	packages map[string]bool
	parsed   map[string]*ast.Module
	current  *compiled
}

// compiled is a compiled policy.
type compiled struct {
	*ast.Compiler
	// blank gives the memo that each engine copies, or nil.
	blank func() *memo
}

// memory is what one engine remembers of one compiled policy.
type memory struct {
	memo        func() *memo
	evaluations atomic.Int64
}

// memoFor gives the memo for an evaluation, or nil. Most runs evaluate once, and would gain nothing by it.
func (e *Engine) memoFor(policy *compiled, in input) *memo {
	stored, _ := e.memories.LoadOrStore(policy, &memory{memo: sync.OnceValue(func() *memo { return policy.blank().emptyCopy() })})
	own := stored.(*memory)
	if own.evaluations.Add(1) == 1 || in.objects > mostRememberedObjects || policy.blank() == nil {
		return nil
	}
	return own.memo()
}

// These stages only find faults in the source, which the linters and tests have done before a build.
var checkingStages = []ast.StageID{
	ast.StageCheckTypes, ast.StageCheckUnsafeBuiltins, ast.StageCheckDeprecatedBuiltins, ast.StageBuildRequiredCapabilities,
	ast.StageCheckKeywordOverrides, ast.StageCheckDuplicateImports, ast.StageCheckUnusedImports, ast.StageCheckVoidCalls,
	ast.StageRewriteTemplateStrings, ast.StageParseMetadataBlocks, ast.StageRewriteRegoMetadataCalls,
	ast.StageCheckRuleConflicts, ast.StageCheckUndefinedFuncs, ast.StageCheckSafetyRuleHeads, ast.StageCheckRecursion,
}

// covering gives a compiled policy that holds at least some packages.
func (c *compilers) covering(packages []string) (*compiled, error) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	if !slices.ContainsFunc(packages, func(name string) bool { return !c.packages[name] }) {
		return c.current, nil
	}
	packages = slices.AppendSeq(slices.Clip(packages), maps.Keys(c.packages))
	if err := c.parse(c.library.Closure(packages...)); err != nil {
		return nil, err
	}
	compiler := ast.NewCompiler()
	if embedded, _ := library.Embedded(); c.library == embedded {
		compiler = compiler.WithSkipStages(checkingStages...)
	} else {
		// A user's rule could otherwise fetch a schema.
		offline := ast.CapabilitiesForThisVersion()
		offline.AllowNet = []string{}
		compiler = compiler.WithCapabilities(offline)
	}
	if compiler.Compile(c.parsed); compiler.Failed() {
		return nil, fmt.Errorf("compiling the policy: %w", compiler.Errors)
	}
	c.current = &compiled{Compiler: compiler, blank: sync.OnceValue(func() *memo { return newMemo(compiler) })}
	if c.forgets {
		c.current.blank = func() *memo { return nil }
	}
	c.packages = map[string]bool{}
	for _, name := range packages {
		c.packages[name] = true
	}
	return c.current, nil
}

// parse adds the modules that are new to c.parsed.
func (c *compilers) parse(modules []library.Module) error {
	modules = slices.DeleteFunc(modules, func(module library.Module) bool { return c.parsed[module.Path] != nil })
	parsed := make([]*ast.Module, len(modules))
	options := ast.ParserOptions{RegoVersion: ast.RegoV1, Capabilities: ast.CapabilitiesForThisVersion()}
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for i, module := range modules {
		group.Go(func() (err error) {
			parsed[i], err = ast.ParseModuleWithOpts(module.Path, module.Source, options)
			return err
		})
	}
	if err := group.Wait(); err != nil {
		return fmt.Errorf("parsing the policy: %w", err)
	}
	if c.parsed == nil {
		c.parsed = map[string]*ast.Module{}
	}
	for i, module := range modules {
		c.parsed[module.Path] = parsed[i]
	}
	return nil
}
