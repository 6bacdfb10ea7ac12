package requests

import (
	"cmp"
	"slices"
	"strings"

	"scopecheck/cmd/internal/shell/script"
)

// What a pod is told about its cluster. A command that passes these on still acts as the pod's account.
const (
	OwnServer = "kubernetes.default.svc"
	OwnToken  = script.Unknown + "own-token"
)

// kubeconfig is what a script has made of its kubeconfig so far.
type kubeconfig struct {
	namespace string
	// own says that the script wrote one for its own cluster; foreign, for another cluster or user.
	own, foreign bool
}

// noteLogin sees the cloud tools that write a kubeconfig.
func (k *kubeconfig) noteLogin(call script.Call) {
	if slices.Contains(call.Args, "update-kubeconfig") || slices.Contains(call.Args, "get-credentials") {
		k.foreign = true
	}
}

// configure follows kubectl config, oc login and oc project.
func (c command) configure() {
	k := &c.kubeconfig
	server, token := c.value("server"), c.value("token")
	switch c.word(0) {
	case "login":
		server = cmp.Or(server, c.word(1))
		k.foreign = k.foreign || c.on("username")
	case "project":
		k.namespace = cmp.Or(c.word(1), k.namespace)
	}
	k.namespace = cmp.Or(c.value("namespace"), k.namespace)
	k.own = k.own || isOwnServer(server)
	k.foreign = k.foreign || isForeign(server, token) || c.on("client-certificate")
}

func isOwnServer(server string) bool {
	return strings.Contains(server, "kubernetes.default") || strings.TrimSuffix(server, ":443") == "https://kubernetes"
}

func isForeign(server, token string) bool {
	return server != "" && !isOwnServer(server) || token != "" && token != OwnToken
}

// actsAsAnother reports whether the command talks to another cluster, or as another user, than its pod would.
func (c command) actsAsAnother() bool {
	if c.Namespace == "" {
		return false
	}
	server := cmp.Or(c.value("server"), c.value("kube-apiserver"), c.call.Getenv("HELM_KUBEAPISERVER"))
	if c.kubeconfig.foreign || isForeign(server, cmp.Or(c.value("token"), c.value("kube-token"))) {
		return true
	}
	hasKubeconfig := c.on("kubeconfig", "context", "kube-context") || c.call.Getenv("KUBECONFIG") != "" ||
		slices.ContainsFunc(c.call.List("/", true), func(name string) bool { return strings.HasSuffix(name, "/.kube/config") })
	return hasKubeconfig && !c.kubeconfig.own
}
