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
	if c.on("create-namespace") {
		create := c.here().builtIn("namespaces").need("create").because("asks for its namespace, even one that exists")
		if op == upgrading { // Only where the release is absent.
			create = create.optional()
		}
		c.asks(create)
	}
	var own Release
	if c.Release != nil {
		own = c.Release()
	}
	isOwn := own.Name != "" && c.word(1) == own.Name && cmp.Or(c.here().namespace, c.Namespace) == own.Namespace
	switch {
	case isOwn && op != installing:
		c.asks(plan{Release: own, input: c.Input, op: op, waits: c.on("wait", "atomic"), hooks: !c.on("no-hooks")}.needs()...)
	case script.Known(c.word(1)):
		c.cannotTell("the objects of that release are not in the input")
	default:
		c.cannotTell("which release it changes is only known at run time")
	}
}
