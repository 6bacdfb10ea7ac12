package requests

import (
	"cmp"
	"slices"
	"strings"

	"scopecheck/cmd/internal/model/kinds"
	"scopecheck/cmd/internal/model/manifest"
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
	c.grants(t, t.collection())
	c.noteCreated(t)
}

func (c command) noteCreated(t target) {
	c.did(made, t)
	if !c.on("dry-run") && t.kind.Kind != "" {
		c.created(Created{Kind: t.kind.Kind, Namespace: t.namespace, Name: t.each().names[0]})
	}
}

func (c command) create() {
	if c.word(1) == "token" {
		c.asks(c.here().builtIn("serviceaccounts").named(c.word(2)).part("token").need("create"))
		return
	}
	c.readsSource()
	for _, t := range c.createdTargets() {
		c.creates(t)
	}
}

// readsSource records the get of the object that --from names as TYPE/NAME.
func (c command) readsSource() {
	if c.on("from") {
		spelling, name, _ := strings.Cut(c.value("from"), "/")
		for _, t := range c.targetsOf(spelling, cmp.Or(name, script.Unknown)) {
			c.asks(t.need("get").because("reads the object in --from"))
		}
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
	targets := c.targetsOf(c.word(1), name)
	for i, t := range targets {
		targets[i].body = c.generated(t)
	}
	return targets
}

func (c command) apply() {
	switch c.word(1) {
	case "view-last-applied":
		for _, t := range c.targets(c.after(2)) {
			c.fetch(t)
		}
		return
	case "set-last-applied", "edit-last-applied":
		c.modifyAll(c.after(2))
		return
	}
	if c.on("prune") {
		c.cannotTell("what it prunes is not known")
	}
	targets := c.targets(nil)
	if len(targets) == 0 && c.on("filename", "kustomize") && !c.on("dry-run") && !c.call.Tolerated {
		c.result.AppliesUnread = true
	}
	for _, t := range targets {
		patch := t.need("patch").because("patches an object that is present")
		if c.on("server-side") {
			c.writes(patch)
			c.upserts(t, t.need("create")) // The server checks create under the name that the patch carries.
		} else {
			c.asks(t.need("get"))
			c.upserts(t, t.collection().need("create"), patch)
		}
	}
}

// upserts records the requests of a command that creates an object which is absent, and changes one that is present.
func (c command) upserts(t target, create Need, changes ...Need) {
	c.applies = true
	create = create.because("creates an object that is absent")
	state := c.presenceOf(t)
	for _, change := range changes {
		switch state {
		case absent:
			change = change.harmless()
		case sameEachTime:
			change, create = change.unless(create), create.unless(change)
		case present, presentOrAbsent:
		}
		c.writes(change)
	}
	switch namespace := cmp.Or(t.namespace, c.Namespace); {
	case state == present:
		create = create.harmless()
	case state != absent && t.kind.Namespaced && namespace == "kube-system" && c.Namespace != namespace:
		create = create.optional() // The cluster may have brought it.
	}
	c.writes(create)
	if state == present || c.on("server-side") {
		c.grants(t, t)
	} else {
		c.grants(t, t.collection())
	}
	c.noteCreated(t)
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
			version := t.need("get").because("looks up the version that it replaces")
			if replacesAnyVersion(t.kind) || manifest.Text(t.body, "metadata", "resourceVersion") != "" {
				version = version.harmless()
			}
			c.writes(t.need("update"), version)
			c.grants(t, t)
		}
	}
}

// versioned holds the built-in groups and resources whose update must name the version that it replaces.
var versioned = strings.Fields(`admissionregistration.k8s.io apiextensions.k8s.io apiregistration.k8s.io coordination.k8s.io
	node.k8s.io policy clustertrustbundles csidrivers csinodes csistoragecapacities volumeattachments`)

// replacesAnyVersion reports whether the server takes an update without a resourceVersion. For a custom kind it never does.
func replacesAnyVersion(kind kinds.Kind) bool {
	_, isBuiltIn := kinds.ByKind(kind.Group, kind.Kind)
	return isBuiltIn && !slices.Contains(versioned, kind.Group) && !slices.Contains(versioned, kind.Resource)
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
		c.did(deleted, t)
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
	list := t.need("list").harmless()
	if c.mayLinger(t) {
		list = t.need("list").whenAllowed("get").because("hangs on an object that lingers if it may get but not list it")
	}
	c.asks(t.need("get").harmless(), list, t.need("watch").harmless())
}

// goneAtOnce holds the resources that have no grace period, and on which Kubernetes puts no finalizer.
var goneAtOnce = strings.Fields(`configmaps secrets serviceaccounts roles rolebindings clusterroles clusterrolebindings leases
	endpoints mutatingwebhookconfigurations validatingwebhookconfigurations`)

func (c command) mayLinger(t target) bool {
	return !slices.Contains(goneAtOnce, t.kind.Resource) || c.value("cascade") == "foreground" || c.value("cascade") == "orphan" ||
		slices.ContainsFunc(t.names, func(name string) bool {
			object, _ := c.manifestOf(t.named(name))
			return len(manifest.List(object.Body, "metadata", "finalizers")) > 0
		})
}

// modify reads objects and patches them.
func (c command) modify(t target) {
	c.fetch(t)
	if !c.on("list") {
		c.writes(t.each().need("patch"))
		for _, name := range t.each().names {
			c.grants(t.named(name), t.named(name))
		}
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
	c.readsSource()
	if c.on("resolve") {
		c.cannotTell("which Secrets and ConfigMaps it resolves is not known")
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
		if strings.Trim(c.value("timeout"), "0hms") != "" && !c.on("dry-run") {
			c.asks(t.each().part("scale").need("get").because("waits for the new size"))
		}
	}
}

func (c command) autoscale() {
	for _, t := range c.targets(c.after(1)) {
		c.fetch(t)
		c.creates(t.builtIn("horizontalpodautoscalers").named(cmp.Or(c.value("name"), t.each().names[0])))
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
