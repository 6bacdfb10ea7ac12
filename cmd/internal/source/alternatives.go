package source

import (
	"cmp"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"scopecheck/cmd/internal/model/manifest"
)

// A heap of manifests is often more than one release: two clusters, or two versions of one program. Parts that define
// one object differently are alternatives, and each is judged with those of the other parts that its wiring reaches.

// part is some objects that stay together: one of the user's paths, or a file or folder that was found.
type part struct {
	name    string
	objects []manifest.Object
	// rival is set if another part defines one of its objects in another way.
	rival bool
}

type identity struct{ group, kind, namespace, name string }

func identityOf(object manifest.Object, namespace string) identity {
	return identity{object.Group(), object.Kind(), object.Namespace(namespace), object.Name()}
}

// mayRepeat reports whether two files of one release may both hold an object, as each holds its Namespace.
func mayRepeat(first, second manifest.Object) bool {
	if first.Kind() == "Namespace" {
		return true
	}
	return first.Digest == second.Digest && len(podAccounts(first.Body)) == 0 && !isDeclaration(first)
}

// clashes gives the pairs of parts, neighbours in their order, that define one object.
func clashes(parts []part, namespace string) [][2]int {
	type definition struct {
		part   int
		object manifest.Object
	}
	last, pairs := map[identity]definition{}, map[[2]int]bool{}
	for i, each := range parts {
		for _, object := range each.objects {
			id := identityOf(object, namespace)
			if earlier, found := last[id]; found && id.name != "" && earlier.part != i && !mayRepeat(earlier.object, object) {
				pairs[[2]int{earlier.part, i}] = true
			}
			last[id] = definition{i, object}
		}
	}
	return slices.Collect(maps.Keys(pairs))
}

// partsOfFolder divides a folder's objects where the paths of clashing files part ways. Files of one folder are
// applied together, so a clash between those is a fault, and divides nothing.
func partsOfFolder(objects []manifest.Object, namespace string) []part {
	files := grouped(objects, func(object manifest.Object) string { return object.File })
	rivals := map[string]bool{}
	for _, pair := range clashes(files, namespace) {
		if first, second := files[pair[0]].name, files[pair[1]].name; filepath.Dir(first) != filepath.Dir(second) {
			rivals[branch(first, second)], rivals[branch(second, first)] = true, true
		}
	}
	parts := grouped(objects, func(object manifest.Object) string {
		for path := object.File; path != filepath.Dir(path); path = filepath.Dir(path) {
			if rivals[path] {
				return path
			}
		}
		return object.File
	})
	for i := range parts {
		parts[i].rival = rivals[parts[i].name]
	}
	return parts
}

// branch gives the topmost folder of a file that does not hold the other, or else the file.
func branch(file, other string) string {
	for parent := filepath.Dir(file); parent != filepath.Dir(parent) && !isBelow(other, parent); parent = filepath.Dir(file) {
		file = parent
	}
	return file
}

func isBelow(path, folder string) bool {
	relative, err := filepath.Rel(folder, path)
	return err == nil && filepath.IsLocal(relative)
}

func grouped(objects []manifest.Object, nameOf func(manifest.Object) string) []part {
	var parts []part
	positions := map[string]int{}
	for _, object := range objects {
		name := nameOf(object)
		if _, found := positions[name]; !found {
			positions[name], parts = len(parts), append(parts, part{name: name})
		}
		parts[positions[name]].objects = append(parts[positions[name]].objects, object)
	}
	return parts
}

// releasesOf gives the positions of the parts of each alternative, its rivals first, and those of the rest.
func releasesOf(parts []part, namespace string) (alternatives [][]int, rest []int) {
	links, holders := make([][]string, len(parts)), map[string][]int{}
	for i, each := range parts {
		if !each.rival {
			rest = append(rest, i)
		} else {
			alternatives = joinNamesake(alternatives, parts, i, namespace)
		}
	}
	if len(alternatives) == 0 {
		return nil, rest
	}
	for i, each := range parts {
		links[i] = wiringOf(each.objects)
	}
	for _, i := range rest {
		for _, link := range links[i] {
			holders[link] = append(holders[link], i)
		}
	}
	reached := map[int]bool{}
	for a, members := range alternatives {
		taken := map[int]bool{}
		for next := 0; next < len(members); next++ {
			for _, link := range links[members[next]] {
				for _, i := range holders[link] {
					if !taken[i] {
						members, taken[i], reached[i] = append(members, i), true, true
					}
				}
			}
		}
		alternatives[a] = members
	}
	return alternatives, slices.DeleteFunc(rest, func(i int) bool { return reached[i] })
}

// joinNamesake puts apps/prod with rbac/prod, or else starts an alternative.
func joinNamesake(alternatives [][]int, parts []part, i int, namespace string) [][]int {
	for a, members := range alternatives {
		if filepath.Base(parts[members[0]].name) != filepath.Base(parts[i].name) {
			continue
		}
		if !slices.ContainsFunc(members, func(j int) bool { return len(clashes([]part{parts[j], parts[i]}, namespace)) > 0 }) {
			alternatives[a] = append(members, i)
			return alternatives
		}
	}
	return append(alternatives, []int{i})
}

// wiringOf names the accounts and roles that objects define or refer to.
func wiringOf(objects []manifest.Object) []string {
	var links []string
	for _, object := range objects {
		accounts := podAccounts(object.Body)
		switch object.Kind() {
		case "ServiceAccount":
			accounts = []string{object.Name()}
		case "Role", "ClusterRole":
			links = append(links, "role "+object.Name())
		case "RoleBinding", "ClusterRoleBinding":
			links = append(links, "role "+manifest.Text(object.Body, "roleRef", "name"))
			for _, subject := range manifest.List(object.Body, "subjects") {
				accounts = append(accounts, manifest.Text(subject, "name"))
			}
		}
		for _, account := range accounts {
			links = append(links, "account "+account)
		}
	}
	return links
}

func podAccounts(body any) []string {
	var accounts []string
	for _, pod := range manifest.PodSpecs(body) {
		accounts = append(accounts, cmp.Or(manifest.Text(pod, "serviceAccountName"), manifest.Text(pod, "serviceAccount"), "default"))
	}
	return accounts
}

// objectsOf joins parts. Of an object that files may repeat, the first stands.
func objectsOf(parts []part, positions []int, namespace string) []manifest.Object {
	var objects []manifest.Object
	first := map[identity]manifest.Object{}
	for _, i := range positions {
		for _, object := range parts[i].objects {
			id := identityOf(object, namespace)
			earlier, found := first[id]
			if !found {
				first[id] = object
			}
			if !found || id.name == "" || earlier.File == object.File || !mayRepeat(earlier, object) {
				objects = append(objects, object)
			}
		}
	}
	return objects
}

// rivalNames is what an alternative is called in the report.
func rivalNames(parts []part, positions []int) string {
	var names []string
	for _, i := range positions {
		if parts[i].rival {
			names = append(names, parts[i].name)
		}
	}
	return strings.Join(names, ", ")
}

// divided gives a folder's manifests as one input for each alternative, and one for the rest.
func divided(input Input) []Input {
	namespace := input.Release.Namespace
	parts := partsOfFolder(input.Release.Objects, namespace)
	alternatives, rest := releasesOf(parts, namespace)
	input.Release.Objects = objectsOf(parts, rest, namespace)
	var inputs []Input
	for _, members := range alternatives {
		one := input
		one.Path, one.discovered = rivalNames(parts, members), true
		one.Release.Path, one.Release.Objects, one.Release.Unread = one.Path, objectsOf(parts, members, namespace), nil
		inputs = append(inputs, one)
	}
	if len(inputs) > 0 && len(rest) == 0 {
		inputs[0].Release.Unread = input.Release.Unread
		return inputs
	}
	return append(inputs, input)
}

// together joins the user's paths into one release, as kubectl apply would, but for those that are alternatives
// or have different settings.
func together(inputs []Input) []Input {
	if len(inputs) < 2 || slices.ContainsFunc(inputs, func(in Input) bool { return in.Settings.Path != inputs[0].Settings.Path }) {
		return inputs
	}
	namespace, parts := inputs[0].Release.Namespace, make([]part, len(inputs))
	for i, in := range inputs {
		parts[i] = part{name: in.Path, objects: in.Release.Objects}
	}
	for _, pair := range clashes(parts, namespace) {
		parts[pair[0]].rival, parts[pair[1]].rival = true, true
	}
	alternatives, rest := releasesOf(parts, namespace)
	var joined []Input
	for _, members := range append(alternatives, rest) {
		if len(members) == 0 {
			continue
		}
		one := inputs[members[0]]
		for _, i := range members[1:] {
			one.Release.Unread = slices.Concat(one.Release.Unread, inputs[i].Release.Unread)
			one.UnreadSources = slices.Concat(one.UnreadSources, inputs[i].UnreadSources)
			one.isLoose, one.reads = false, slices.Concat(one.reads, inputs[i].reads)
			one.Path = cmp.Or(rivalNames(parts, members), "Combined") // conftest's name for the same thing
		}
		one.Release.Path, one.Release.Objects = one.Path, objectsOf(parts, members, namespace)
		joined = append(joined, one)
	}
	return joined
}
