package requests

import (
	"slices"
	"strings"

	"scopecheck/cmd/internal/shell/script"
)

// flagSyntax tells which flags of a program take the next word as their value. All others are switches.
type flagSyntax struct {
	valued []string
	short  map[byte]string
}

var kubectlFlags = flagSyntax{
	valued: strings.Fields(`address aggregation-rule annotation annotations api-group as as-group as-uid as-user-extra audience
		bound-object-kind bound-object-name bound-object-uid cache-dir cert certificate-authority chunk-size class
		client-certificate client-key cluster cluster-ip clusterip clusterrole concurrency container context cpu
		cpu-percent current-replicas default-backend description docker-email docker-password docker-server
		docker-username duration env external-ip external-name field-manager field-selector filename for from
		from-env-file from-file from-literal grace-period group hard image image-pull-policy key keys kubeconfig kuberc
		kustomize label-columns labels limit-bytes limits load-balancer-ip log-flush-frequency max max-log-requests
		max-unavailable memory min min-available name namespace non-resource-url output override-type overrides
		password patch patch-file pod-running-timeout pod-selector port prefix profile profile-output protocol
		prune-allowlist prune-whitelist raw replicas request-timeout requests resource resource-name resource-version
		restart retries revision role rule schedule selector server serviceaccount session-affinity since since-time
		skip-wait-for-delete-timeout sort-by subresource tail target-port tcp template timeout tls-server-name to
		to-revision token type types user username v value verb vmodule`),
	short: map[byte]string{
		'A': "all-namespaces", 'c': "container", 'e': "env", 'f': "filename", 'h': "help", 'i': "stdin", 'k': "kustomize", 'l': "selector",
		'L': "label-columns", 'n': "namespace", 'o': "output", 'p': "patch", 'r': "replicas", 'R': "recursive",
		's': "server", 'u': "username", 'v': "v", 'w': "watch",
	},
}

var helmFlags = flagSyntax{
	valued: strings.Fields(`burst-limit ca-file cascade cert-file color colour content-cache description filter history-max key-file keyring
		kube-apiserver kube-as-group kube-as-user kube-ca-file kube-context kube-tls-server-name kube-token kubeconfig
		labels max name-template namespace offset output password post-renderer post-renderer-args qps registry-config
		repo repository-cache repository-config revision set set-file set-json set-literal set-string selector
		time-format timeout username values version`),
	short: map[byte]string{
		'A': "all-namespaces", 'f': "values", 'g': "generate-name", 'h': "help", 'i': "install", 'l': "labels",
		'm': "max", 'n': "namespace", 'o': "output",
	},
}

// arguments is a command line, read as pflag reads it.
type arguments struct {
	// words are the arguments that are no flags, up to "--".
	words []string
	flags map[string][]string
}

func parseArguments(args []string, syntax flagSyntax) arguments {
	parsed := arguments{flags: map[string][]string{}}
	for i := 0; i < len(args) && args[i] != "--"; i++ {
		var name, value string
		var hasValue bool
		switch arg := args[i]; {
		case len(arg) < 2 || arg[0] != '-':
			parsed.words = append(parsed.words, arg)
			continue
		case arg[1] == '-':
			name, value, hasValue = strings.Cut(arg[2:], "=")
		default:
			name, value, hasValue = parsed.shortFlags(arg[1:], syntax)
		}
		if !hasValue {
			value = "true"
			if slices.Contains(syntax.valued, name) && i+1 < len(args) {
				i++
				value = args[i]
			}
		}
		parsed.flags[name] = append(parsed.flags[name], value)
	}
	return parsed
}

// shortFlags notes the switches of a group such as -Rf, and gives its last flag.
func (a arguments) shortFlags(group string, syntax flagSyntax) (name, value string, hasValue bool) {
	for i := range len(group) {
		name, value = syntax.short[group[i]], group[i+1:]
		if a.word(0) == "logs" && (group[i] == 'f' || group[i] == 'p') {
			name = "" // There, they stand for --follow and --previous.
		}
		if value == "" || value[0] == '=' || slices.Contains(syntax.valued, name) {
			break
		}
		a.flags[name] = []string{"true"}
	}
	return name, strings.TrimPrefix(value, "="), value != ""
}

func (a arguments) word(i int) string {
	if i < len(a.words) {
		return a.words[i]
	}
	return ""
}

// after gives the words that follow the first count of them.
func (a arguments) after(count int) []string { return a.words[min(count, len(a.words)):] }

func (a arguments) value(name string) string {
	if values := a.flags[name]; len(values) > 0 {
		return values[len(values)-1]
	}
	return ""
}

// on reports whether any of the flags is given, and not switched off.
func (a arguments) on(names ...string) bool {
	return slices.ContainsFunc(names, func(name string) bool {
		return !slices.Contains([]string{"", "false", "none"}, a.value(name))
	})
}

// isLocalRun reports whether the command only prints what it would send.
func (a arguments) isLocalRun() bool { return a.on("dry-run") && a.value("dry-run") != "server" }

// isOpenEnded reports whether unknown words could add flags.
func (a arguments) isOpenEnded() bool {
	return slices.ContainsFunc(a.words, func(word string) bool { return strings.Contains(word, script.UnknownWords) })
}
