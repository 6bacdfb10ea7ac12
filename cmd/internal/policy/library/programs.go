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
}

// Programs lists the catalogue by name.
func (l *Library) Programs() []Program {
	return slices.SortedStableFunc(slices.Values(l.programs), func(a, b Program) int { return strings.Compare(a.Name, b.Name) })
}

// OccursIn says whether a text, such as an image reference, may name one of the program's images.
func (p Program) OccursIn(text string) bool {
	return len(p.Images) == 0 || slices.ContainsFunc(p.Images, func(image string) bool { return strings.Contains(text, image) })
}

var (
	programName   = regexp.MustCompile(`(?s)\nprogram :=.*?"name": *"([^"]+)"`)
	programImages = regexp.MustCompile(`"images": *\[([^\]]*)\]`)
	quoted        = regexp.MustCompile(`"([^"]+)"`)
)

func readProgram(module Module) Program {
	program := Program{Name: module.Package, Module: module}
	if name := programName.FindStringSubmatch(module.Source); name != nil {
		program.Name = name[1]
	}
	if list := programImages.FindStringSubmatch(module.Source); list != nil {
		for _, image := range quoted.FindAllStringSubmatch(list[1], -1) {
			program.Images = append(program.Images, image[1])
		}
	}
	return program
}
