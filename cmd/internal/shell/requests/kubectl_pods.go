package requests

import (
	"cmp"
	"strings"

	"scopecheck/cmd/internal/shell/script"
)

// findPod records how kubectl gets from POD, TYPE/NAME or a selector to a pod, and gives that pod.
func (c command) findPod(word string) target {
	pods := c.here().builtIn("pods")
	spelling, name, hasType := strings.Cut(word, "/")
	if !hasType {
		spelling, name = "pods", word
	}
	if word == "" {
		c.fetch(pods)
		return pods.each()
	}
	for _, owner := range c.targetsOf(spelling, name) {
		c.fetch(owner)
		if owner.kind.Kind == "Pod" {
			return owner
		}
		c.asks(pods.need("list").because("looks for a pod of the " + cmp.Or(owner.kind.Kind, "object")))
	}
	return pods.each()
}

func (c command) logs() { c.asks(c.findPod(c.word(1)).part("log").need("get")) }

func (c command) exec() { c.connect(c.findPod(c.word(1)).part("exec")) }

func (c command) attach() { c.connect(c.findPod(c.word(1)).part("attach")) }

func (c command) portForward() { c.connect(c.findPod(c.word(1)).part("portforward")) }

// connect opens a stream. kubectl tries a WebSocket, which is a GET, and then a POST.
func (c command) connect(t target) { c.asks(t.need("create"), t.need("get").harmless()) }

// copyFiles runs tar in the pod that one side names, as [NAMESPACE/]POD:PATH.
func (c command) copyFiles() {
	for _, side := range c.after(1) {
		if pod, _, isRemote := strings.Cut(side, ":"); isRemote {
			if namespace, name, found := strings.Cut(pod, "/"); found {
				c.flags["namespace"], pod = []string{namespace}, name
			}
			c.connect(c.findPod(pod).part("exec"))
			return
		}
	}
	c.connect(c.findPod(script.Unknown).part("exec"))
}

func (c command) run() {
	pod := c.here().builtIn("pods").named(c.word(1))
	c.creates(pod)
	if c.on("expose") {
		c.creates(pod.builtIn("services").named(c.word(1)))
	}
	if c.on("attach", "stdin") {
		c.awaits(pod, c.isBeforeInformers())
		attach, logs := pod.part("attach"), pod.part("log").need("get")
		c.asks(attach.need("create").harmless(), attach.need("get").harmless())
		c.asks(logs.unless(attach.need("create")).because("prints the log where it cannot attach"))
	}
	if c.on("rm") {
		c.writes(pod.need("delete").optional().because("leaves the pod behind without it"))
	}
}
