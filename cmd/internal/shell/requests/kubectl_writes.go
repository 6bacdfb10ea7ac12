package requests

import (
	"cmp"
	"slices"
	"strings"

	"scopecheck/cmd/internal/shell/script"
)

// writes records requests that a dry run on the client leaves out.
func (c command) writes(needs ...Need) {
	if !c.isLocalRun() {
		c.asks(needs...)
	}
}

// creates records the request that makes an object. A POST carries no name.
func (c command) creates(t target) {
	c.writes(t.collection().need("create"))
	c.noteCreated(t)
}

func (c command) noteCreated(t target) {
	if !c.on("dry-run") && t.kind.Kind != "" {
		c.created(Created{Kind: t.kind.Kind, Namespace: t.namespace, Name: t.each().names[0]})
	}
}

func (c command) create() {
	if c.word(1) == "token" {
		c.asks(c.here().builtIn("serviceaccounts").named(c.word(2)).part("token").need("create"))
		return
	}
	if cronJob, found := strings.CutPrefix(c.value("from"), "cronjob/"); found {
		c.asks(c.here().builtIn("cronjobs").named(cronJob).need("get"))
	}
	for _, t := range c.createdTargets() {
		c.creates(t)
	}
}

// createdTargets reads "create -f FILE", "create KIND NAME" and "create secret TYPE NAME".
func (c command) createdTargets() []target {
	if len(c.words) < 3 {
		return c.targets(nil)
	}
	name := c.word(2)
	if slices.Contains([]string{"secret", "service", "svc", "route"}, c.word(1)) {
		name = cmp.Or(c.word(3), script.Unknown)
	}
	return c.targetsOf(c.word(1), name)
}

func (c command) apply() {
	if c.on("prune") {
		c.cannotTell("what it prunes is not known")
	}
	for _, t := range c.targets(nil) {
		absent := t // The server checks create under the name that the patch carries.
		if !c.on("server-side") {
			absent = t.collection()
			c.asks(t.need("get"))
		}
		create := absent.need("create").because("creates an object that is absent")
		c.writes(t.need("patch").because("patches an object that is present"), c.unlessPresent(t, create))
		c.noteCreated(t)
	}
}

// unlessPresent weakens the need to create an object that exists already, or that the cluster may have brought.
func (c command) unlessPresent(t target, create Need) Need {
	switch namespace := cmp.Or(t.namespace, c.Namespace); {
	case t.subresource != "" || c.Input.holds(t.kind, namespace, t.names[0]):
		return create.harmless()
	case t.kind.Namespaced && namespace == "kube-system" && c.Namespace != namespace:
		return create.optional()
	default:
		return create
	}
}

// diff sends what apply would, as a dry run on the server.
func (c command) diff() {
	c.flags["dry-run"] = []string{"server"}
	c.apply()
}

func (c command) replace() {
	for _, t := range c.targets(nil) {
		if c.on("force") {
			c.writes(t.need("delete"), t.need("get").because("waits until the object is gone"))
			c.creates(t)
		} else {
			c.writes(t.need("update"), t.need("get").harmless())
		}
	}
}

func (c command) delete() {
	for _, t := range c.targets(c.after(1)) {
		if len(t.names) == 0 {
			if !c.on("all", "selector", "field-selector") {
				c.cannotTell("what it acts on is not known")
				return
			}
			c.asks(t.need("list"))
		}
		c.writes(t.each().need("delete"))
		if c.value("wait") != "false" && !c.on("dry-run") {
			c.awaitsDeletion(t.each())
		}
	}
}

// awaitsDeletion is delete's hidden wait. kubectl skips it when its first request is refused.
func (c command) awaitsDeletion(t target) {
	if c.isBeforeInformers() {
		c.asks(t.need("list").harmless(), t.need("watch").harmless())
		return
	}
	c.asks(
		t.need("get").harmless(),
		t.need("list").whenAllowed("get").because("hangs on an object that lingers if it may get but not list it"),
		t.need("watch").harmless(),
	)
}

// modify reads objects and patches them.
func (c command) modify(t target) {
	c.fetch(t)
	if !c.on("list") {
		c.writes(t.each().need("patch"))
	}
}

func (c command) modifyAll(words []string) {
	for _, t := range c.targets(words) {
		c.modify(t)
	}
}

func (c command) patch() { c.modifyAll(c.after(1)) }

func (c command) label() { c.modifyAll(withoutChanges(c.after(1))) }

func (c command) set() {
	words := c.after(2)
	switch c.word(1) {
	case "serviceaccount", "sa":
		words = words[:max(len(words)-1, 0)]
	case "image", "env", "selector":
		words = withoutChanges(words)
	}
	c.modifyAll(words)
}

func (c command) scale() {
	for _, t := range c.targets(c.after(1)) {
		c.fetch(t)
		if scale := t.each().part("scale"); c.on("current-replicas", "resource-version") {
			c.writes(scale.need("get", "update"))
		} else {
			c.writes(scale.need("patch"))
		}
	}
}

func (c command) expose() {
	for _, t := range c.targets(c.after(1)) {
		c.fetch(t)
		if t.kind.Kind != "Service" || c.call.Args[0] != "oc" {
			c.creates(t.builtIn("services").named(cmp.Or(c.value("name"), t.each().names[0])))
		} else {
			c.creates(target{kind: openShift[0], namespace: t.namespace, names: t.names})
		}
	}
}

func (c command) cordon() {
	nodes := c.here().builtIn("nodes")
	for _, word := range c.after(1) {
		nodes.names = append(nodes.names, word[strings.LastIndex(word, "/")+1:])
	}
	c.modify(nodes)
}

func (c command) drain() {
	c.cordon()
	pods := target{namespace: allNamespaces}.builtIn("pods")
	removal := pods.each().part("eviction").need("create")
	if c.on("disable-eviction") {
		removal = pods.each().need("delete")
	}
	c.asks(pods.need("list"), pods.builtIn("daemonsets").each().need("get").optional().because("looks up the owners of pods"))
	c.writes(removal, pods.each().need("get").because("waits until the pods are gone"))
}
