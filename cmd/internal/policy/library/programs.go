package library

import (
	"regexp"
	"slices"
	"strings"
)

// Program is an entry of the catalogue.
type Program struct {
	Name   string
	Module Module
	// Images is empty when the entry computes them, and it then counts as occurring everywhere.
	Images []string
	// Rebuilds are the names that it may have in a rebuilder's registry.
	Rebuilds []string
}

// Programs lists the catalogue by name.
func (l *Library) Programs() []Program {
	return slices.SortedStableFunc(slices.Values(l.programs), func(a, b Program) int { return strings.Compare(a.Name, b.Name) })
}

// OccursIn says whether a text, such as an image reference, may name one of the program's images.
func (p Program) OccursIn(text string) bool {
	return len(p.Images) == 0 ||
		slices.ContainsFunc(p.Images, func(image string) bool { return strings.Contains(text, image) }) ||
		slices.ContainsFunc(p.Rebuilds, func(name string) bool { return followsRebuilder(text, name) })
}

// followsRebuilder says whether a name occurs in a word after one of the rebuilders that needs.catalogue.builds knows.
func followsRebuilder(text, name string) bool {
	for {
		before, after, found := strings.Cut(text, name)
		if !found {
			return false
		}
		if rebuilder.MatchString(before[strings.LastIndexAny(before, " \n")+1:]) {
			return true
		}
		text = after
	}
}

var (
	rebuilder       = regexp.MustCompile(`bitnami|chainguard|cgr\.dev|dhi|rancher`)
	programName     = regexp.MustCompile(`"name": *"([^"]+)"`)
	programImages   = regexp.MustCompile(`"images": *\[([^\]]*)\]`)
	programRebuilds = regexp.MustCompile(`"rebuilds": *\[([^\]]*)\]`)
	quoted          = regexp.MustCompile(`"([^"]+)"`)
)

func readProgram(module Module) Program {
	_, heading, _ := strings.Cut(module.Source, "\nprogram :=")
	heading, _, _ = strings.Cut(heading, "\n}\n")
	program := Program{Name: module.Package, Module: module, Images: quotedIn(programImages, heading)}
	if name := programName.FindStringSubmatch(heading); name != nil {
		program.Name = name[1]
	}
	program.Rebuilds = append(quotedIn(programRebuilds, heading), program.Name)
	for _, image := range program.Images {
		if strings.Contains(image, "/") {
			program.Rebuilds = append(program.Rebuilds, strings.ReplaceAll(image, "/", "-"))
		}
	}
	return program
}

func quotedIn(list *regexp.Regexp, text string) []string {
	var items []string
	if found := list.FindStringSubmatch(text); found != nil {
		for _, item := range quoted.FindAllStringSubmatch(found[1], -1) {
			items = append(items, item[1])
		}
	}
	return items
}
