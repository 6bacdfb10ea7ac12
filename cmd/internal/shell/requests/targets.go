package requests

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"scopecheck/cmd/internal/model/kinds"
	"scopecheck/cmd/internal/model/manifest"
	"scopecheck/cmd/internal/model/memo"
	"scopecheck/cmd/internal/shell/script"
)

// targets reads what a command acts on: TYPE[,TYPE] [NAME...], TYPE/NAME..., or the manifests of -f.
func (c command) targets(words []string) []target {
	if c.on("filename", "kustomize") {
		return c.manifestTargets()
	}
	if len(words) == 0 {
		c.cannotTell("what it acts on is not known")
		return nil
	}
	var targets []target
	if !strings.Contains(words[0], "/") {
		for spelling := range strings.SplitSeq(words[0], ",") {
			targets = append(targets, c.targetsOf(spelling, words[1:]...)...)
		}
		return targets
	}
	for _, word := range words {
		spelling, name, _ := strings.Cut(word, "/")
		targets = append(targets, c.targetsOf(spelling, name)...)
	}
	return targets
}

func (c command) targetsOf(spelling string, names ...string) []target {
	matching := c.Input.category(spelling)
	if kind, found := c.Input.lookup(spelling); found {
		matching = []kinds.Kind{kind}
	}
	switch {
	case len(matching) > 0:
	case !script.Known(spelling):
		c.cannotTell("the kind that it acts on is only known at run time")
	default:
		c.cannotTell("no CRD in the input says which kind " + quote(spelling) + " is")
	}
	var targets []target
	for _, kind := range matching {
		targets = append(targets, target{kind: kind, namespace: c.here().namespace, names: names, subresource: c.value("subresource")})
	}
	return targets
}

// manifestTargets gives a target for each object in the files of -f.
func (c command) manifestTargets() []target {
	var targets []target
	for _, object := range c.manifests() {
		kind, found := c.Input.kindOf(object)
		if !found {
			c.cannotTell("the kind of an object in its manifest is not known")
			continue
		}
		targets = append(targets, target{
			kind: kind, names: []string{cmp.Or(object.Name(), script.Unknown)}, subresource: c.value("subresource"),
			namespace: cmp.Or(manifest.Text(object.Body, "metadata", "namespace"), c.here().namespace), body: object.Body,
		})
	}
	return targets
}

func (c command) manifests() []manifest.Object {
	if c.on("kustomize") {
		c.cannotTell("what its kustomization holds is not known")
	}
	var objects []manifest.Object
	for _, list := range c.flags["filename"] {
		for name := range strings.SplitSeq(list, ",") {
			texts := c.readManifests(name)
			if len(texts) == 0 {
				c.cannotTell("its manifest is not mounted from the input")
			}
			for _, text := range texts {
				parsed := parseOnce(text)
				if parsed == nil && strings.TrimSpace(text) != "" {
					c.cannotTell("its manifest is only known at run time")
				}
				objects = append(objects, parsed...)
			}
		}
	}
	return objects
}

var parseOnce = memo.Of(func(text string) []manifest.Object {
	objects, err := manifest.Parse([]byte(text), "")
	if err != nil {
		return nil
	}
	return objects
})

func (c command) readManifests(name string) []string {
	if name == "-" || name == "/dev/stdin" {
		return []string{c.call.Stdin}
	}
	if file, found := c.call.Read(name); found {
		return []string{file.Text}
	}
	var texts []string
	for _, entry := range c.call.List(name, c.on("recursive")) {
		if slices.Contains([]string{".yaml", ".yml", ".json"}, path.Ext(entry)) {
			file, _ := c.call.Read(entry)
			texts = append(texts, file.Text)
		}
	}
	return texts
}

// withoutChanges drops the arguments such as KEY=VALUE and KEY- that follow a command's targets.
func withoutChanges(words []string) []string {
	end := slices.IndexFunc(words, func(word string) bool {
		return strings.ContainsAny(word, "=:") && !isRBACName(word) || strings.HasSuffix(word, "-")
	})
	if end < 0 && len(words) > 1 && !script.Known(words[len(words)-1]) {
		end = len(words) - 1 // There must be a change, so the last word is one.
	}
	if end < 0 {
		return words
	}
	return words[:end]
}

// isRBACName tells a name such as system:monitoring from a taint such as key:NoSchedule.
func isRBACName(word string) bool {
	return !strings.Contains(word, "=") && !strings.Contains(word, ":No") && !strings.Contains(word, ":PreferNo")
}
