package requests

import (
	"cmp"
	"slices"
	"strings"

	"scopecheck/cmd/internal/shell/script"
)

var localHelmCommands = strings.Fields(`completion create dep dependency env fetch help inspect lint package plugin pull
	push registry repo search show template verify version`)

func (*session) helm(c command) {
	name := c.word(0)
	if name == "" || c.on("help") || slices.Contains(localHelmCommands, name) || c.actsAsAnother() || c.on("kube-as-user") {
		return
	}
	if c.isOpenEnded() {
		c.cannotTell("some of its arguments are only known at run time")
		return
	}
	switch name {
	case "list", "ls", "status", "history", "hist", "get":
		c.stores(records.read)
	case "install":
		c.stores(records.install)
		c.deploys(installing)
	case "upgrade", "rollback":
		c.stores(records.upgrade)
		c.deploys(operation(name))
	case "uninstall", "delete", "del", "un":
		c.stores(records.uninstall)
		c.deploys(uninstalling)
	default:
		c.cannotTell("the requests of that command are not known")
	}
}

// records is where Helm keeps the history of its releases.
type records struct{ target }

func (r records) read() []Need { return []Need{r.need("list")} }

func (r records) install() []Need {
	return []Need{r.need("create"), r.each().need("update").optional(), r.need("list").harmless()}
}

func (r records) upgrade() []Need { return []Need{r.need("list", "create"), r.each().need("update")} }

func (r records) uninstall() []Need {
	return []Need{r.need("list"), r.each().need("get", "delete"), r.each().need("update").harmless()}
}

func (c command) stores(requests func(records) []Need) {
	driver := strings.TrimSuffix(cmp.Or(c.call.Getenv("HELM_DRIVER"), "secret"), "s")
	if driver != "secret" && driver != "configmap" {
		return
	}
	if c.on("dry-run") {
		if c.word(0) == "install" {
			return
		}
		requests = records.read
	}
	for _, found := range requests(records{c.here().builtIn(driver)}) {
		c.asks(found.because("keeps its release records there"))
	}
}

// deploys records the requests for a release's objects. They are known for the pod's own release only.
func (c command) deploys(op operation) {
	if c.on("dry-run") {
		return
	}
	p := c.plan(op)
	if c.on("create-namespace") {
		for _, found := range p.creates(c.here().builtIn("namespaces").named(cmp.Or(c.here().namespace, c.Namespace)), "asks for its namespace, even one that exists") {
			// An upgrade asks only where the release is absent.
			found.Optional = found.Optional || op == upgrading
			c.asks(found)
		}
	}
	isOwn := p.Name != "" && c.word(1) == p.Name && cmp.Or(c.here().namespace, c.Namespace) == p.Namespace
	switch {
	case isOwn && op != installing:
		c.asks(p.needs()...)
	case script.Known(c.word(1)):
		c.cannotTell("the objects of that release are not in the input")
	default:
		c.cannotTell("which release it changes is only known at run time")
	}
}

// plan reads a command's flags, as they would apply to the pod's own release.
func (c command) plan(op operation) plan {
	p := plan{input: c.Input, op: op, helmMajor: c.HelmMajor, hooks: !c.on("no-hooks")}
	if c.Release != nil {
		p.Release = c.Release()
	}
	strategy := c.value("wait")
	p.waits = c.on("wait") && strategy != "hookOnly" || c.on("atomic", "rollback-on-failure")
	p.waitsAsHelm3, p.appliesAsHelm3 = strategy == "legacy", c.value("server-side") == "false"
	if c.on("rollback-on-failure", "server-side", "force-conflicts", "force-replace") || slices.Contains([]string{"watcher", "hookOnly", "legacy"}, strategy) {
		p.helmMajor = 4
	}
	return p
}
