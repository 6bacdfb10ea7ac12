package requests

import (
	"cmp"
	"slices"
	"strings"
)

// informerMinor is the first kubectl that waits through an informer, which outlasts a refused watch.
const informerMinor = 25

var kubectlCommands = map[string]func(command){
	"get": command.get, "describe": command.describe, "events": command.events, "top": command.top,
	"create": command.create, "apply": command.apply, "diff": command.diff, "replace": command.replace,
	"delete": command.delete, "run": command.run, "expose": command.expose,
	"label": command.label, "annotate": command.label, "taint": command.label, "patch": command.patch, "set": command.set,
	"rollout": command.rollout, "wait": command.wait, "scale": command.scale,
	"cordon": command.cordon, "uncordon": command.cordon, "drain": command.drain,
	"logs": command.logs, "exec": command.exec, "rsh": command.exec, "cp": command.copyFiles,
	"attach": command.attach, "port-forward": command.portForward,
	"autoscale": command.autoscale, "edit": command.patch, "certificate": command.certificate, "auth": command.reconcile,
	"cluster-info": command.clusterInfo,
}

// grantedToAll are the commands that stay local, or ask only what every account may.
var grantedToAll = strings.Fields("version api-resources api-versions explain kustomize completion help options plugin whoami")

func (*session) kubectl(c command) {
	if c.word(0) == "adm" { // oc keeps drain, cordon and taint there.
		c.words = c.after(1)
	}
	name := c.word(0)
	switch {
	case name == "config" || name == "login" || name == "project":
		c.configure()
	case name == "" || c.on("help", "local") || slices.Contains(grantedToAll, name) || c.actsAsAnother():
	case name == "auth" && c.word(1) != "reconcile" && !c.on("as"):
	case c.isOpenEnded():
		c.cannotTell("some of its arguments are only known at run time")
	case c.on("as"):
		c.impersonate()
	case c.on("raw"):
		c.raw(rawVerbs[name], c.value("raw"))
	case kubectlCommands[name] != nil:
		kubectlCommands[name](c)
	default:
		c.cannotTell("the requests of that command are not known")
	}
}

// fetch is how kubectl finds what it acts on: it gets named objects, and lists the rest.
func (c command) fetch(t target) {
	if len(t.names) > 0 {
		c.asks(t.need("get"))
	} else {
		c.asks(t.part("").need("list"))
	}
}

func (c command) get() {
	for _, t := range c.targets(c.after(1)) {
		c.fetch(t)
		if format := c.value("output"); (format == "yaml" || format == "json") && !c.call.Tolerated && !c.on("ignore-not-found") {
			c.did(copied, t)
		} else {
			c.did(probed, t)
		}
		if c.on("watch", "watch-only") {
			c.asks(t.need("watch"))
		}
	}
}

func (c command) describe() {
	for _, t := range c.targets(c.after(1)) {
		c.fetch(t)
		c.asks(t.each().need("get"), t.builtIn("events").need("list").harmless())
		c.asks(describing(t.each())...)
		c.did(probed, t)
	}
}

// describing gives the further requests with which kubectl describes a kind.
func describing(t target) []Need {
	list := func(spelling string) Need { return t.builtIn(spelling).need("list") }
	switch strings.TrimSuffix(t.kind.Resource+"."+t.kind.Group, ".") {
	case "daemonsets.apps", "statefulsets.apps", "replicationcontrollers", "persistentvolumeclaims":
		return []Need{list("pods").because("shows its pods")}
	case "namespaces":
		var needs []Need
		for _, t.namespace = range t.names {
			needs = append(needs, list("resourcequotas").because("shows its quotas"), list("limitranges").because("shows its limits"))
		}
		return needs
	case "deployments.apps":
		return []Need{list("replicasets").harmless()}
	case "replicasets.apps":
		return []Need{list("pods").harmless()}
	case "services":
		return []Need{list("endpointslices").harmless()}
	case "ingresses.networking.k8s.io":
		return []Need{list("endpointslices").harmless(), t.builtIn("services").each().need("get").harmless()}
	case "nodes":
		lease := target{namespace: "kube-node-lease"}.builtIn("leases").named(t.names...)
		t.namespace = allNamespaces
		return []Need{list("pods").harmless(), lease.need("get").harmless()}
	default:
		return nil
	}
}

func (c command) clusterInfo() {
	if c.word(1) != "" {
		c.cannotTell("the requests of that command are not known")
		return
	}
	c.asks(target{namespace: cmp.Or(c.value("namespace"), "kube-system")}.builtIn("services").need("list"))
}

func (c command) events() {
	events := c.here().builtIn("events")
	c.asks(events.need("list"))
	if c.on("watch") {
		c.asks(events.need("watch"))
	}
}

func (c command) top() {
	for _, t := range c.targets(c.after(1)) {
		if t.kind.Kind == "Node" {
			c.fetch(t)
		}
		t.kind.Group = "metrics.k8s.io"
		c.fetch(t)
	}
}

func (c command) wait() {
	for _, t := range c.targets(c.after(1)) {
		c.fetch(t)
		if !slices.Equal(c.flags["for"], []string{"create"}) {
			c.awaits(t, c.isBeforeInformers())
		}
	}
}

func (c command) isBeforeInformers() bool {
	return c.KubectlMinor > 0 && c.KubectlMinor < informerMinor
}

// awaits is the list and the watch, both selected by name, with which kubectl follows an object.
func (c command) awaits(t target, watchIsFatal bool) {
	watch := t.each().need("watch").because("follows the object")
	if !watchIsFatal {
		watch = watch.optional().because("logs errors and falls back on polling without it")
	}
	c.asks(t.each().need("list").because("follows the object"), watch)
}

func (c command) rollout() {
	for _, t := range c.targets(c.after(2)) {
		switch c.word(1) {
		case "status":
			c.fetch(t)
			c.awaits(t, false)
		case "restart", "pause", "resume":
			c.modify(t)
		case "undo":
			c.modify(t)
			c.asks(revisionsOf(t).need("list"))
		case "history":
			c.fetch(t)
			c.asks(revisionsOf(t).need("list"))
		default:
			c.cannotTell("the requests of that command are not known")
		}
	}
}

func revisionsOf(t target) target {
	if t.kind.Kind == "Deployment" {
		return t.builtIn("replicasets")
	}
	return t.builtIn("controllerrevisions")
}
