package project

import (
	"path"
	"regexp"
	"slices"
	"strings"
)

// Container is what tells which program a container runs.
type Container struct {
	Image         string
	Command, Args []string
}

// Repository gives an image without its tag and digest.
func Repository(image string) string {
	image, _, _ = strings.Cut(image, "@")
	if colon := strings.LastIndex(image, ":"); colon > strings.LastIndex(image, "/") {
		return image[:colon]
	}
	return image
}

// words splits a name at its punctuation.
func words(name string) []string {
	return strings.FieldsFunc(strings.ToLower(name), func(r rune) bool { return strings.ContainsRune("-_./", r) })
}

// isGeneric reports whether a name is one that projects give their main program, whatever it does.
func isGeneric(name string) bool {
	return !slices.ContainsFunc(words(name), func(word string) bool {
		return !slices.Contains([]string{"manager", "operator", "controller", "app", "main", "k8s", "kubernetes"}, word)
	})
}

// Owns reports whether the path of an image holds the name of the repository or of one of its modules.
func (p *Project) Owns(image string) bool {
	return slices.ContainsFunc(p.names, func(name string) bool { _, holds := without(p.pathOf(image), name); return holds })
}

// pathOf gives an image without its host and tag. One that has a name's words in another order gives that name.
func (p *Project) pathOf(image string) string {
	repository := Repository(image)
	if host, below, hasHost := strings.Cut(repository, "/"); hasHost && strings.ContainsAny(host, ".:") {
		repository = below
	}
	sorted := func(name string) []string { return slices.Sorted(slices.Values(words(name))) }
	if i := slices.IndexFunc(p.names, func(name string) bool { return slices.Equal(sorted(name), sorted(repository)) }); i >= 0 {
		return p.names[i]
	}
	return repository
}

// without takes a run of words out of a name, and reports whether it was there.
func without(name, part string) (string, bool) {
	spell := func(text string) string { return "-" + strings.Join(words(text), "-") + "-" }
	before, after, holds := strings.Cut(spell(name), spell(part))
	return strings.Trim(before+"-"+after, "-"), holds
}

var (
	wrapper = regexp.MustCompile(`^(?:--|(?:.*/)?(?:dumb-init|tini|env)|\w+=.*)$`)
	script  = regexp.MustCompile(`^(?:ba|a|da)?sh$|\.(?:sh|py)$`)
)

// command gives the base name of what a container starts, or "" for its image's own entry point.
func (c Container) command() string {
	line := c.Command
	if len(line) > 0 || len(c.Args) > 0 && path.IsAbs(c.Args[0]) {
		line = slices.Concat(line, c.Args)
	}
	if i := slices.IndexFunc(line, func(word string) bool { return !wrapper.MatchString(word) }); i >= 0 {
		return path.Base(line[i])
	}
	return ""
}

// Program gives the main package that a container runs, or nil.
func (p *Project) Program(c Container) *Main {
	command, image := c.command(), path.Base(p.pathOf(c.Image))
	if !p.Owns(c.Image) || script.MatchString(command) {
		return nil
	}
	if named := p.named(command); named != nil || command != "" && !p.isPrimary(command) {
		return named
	}
	if named := p.named(image); named != nil || !p.isPrimary(image) {
		return named
	}
	return p.primary(image)
}

// RunsPrimary reports whether a container runs the program that the project is about, in whatever language.
func (p *Project) RunsPrimary(c Container) bool {
	command := c.command()
	return p.Owns(c.Image) && p.isPrimary(path.Base(p.pathOf(c.Image))) && (command == "" || p.isPrimary(command))
}

// spellings gives a name, and what is left of it without each of the project's.
func (p *Project) spellings(name string) []string {
	spellings := []string{strings.Join(words(name), "-")}
	for _, own := range p.names {
		if rest, holds := without(name, own); holds {
			spellings = append(spellings, rest)
		}
	}
	return spellings
}

func (p *Project) isPrimary(name string) bool {
	return slices.ContainsFunc(p.spellings(name), isGeneric)
}

// named gives the one program that is built under a name, or else whose folder has it.
func (p *Project) named(name string) *Main {
	if name == "" {
		return nil
	}
	spellings := slices.DeleteFunc(p.spellings(name), func(spelling string) bool { return spelling == "" })
	return p.only(
		func(main *Main) bool { return slices.Contains(main.builtAs, name) },
		func(main *Main) bool { return strings.Join(words(main.name), "-") == spellings[0] },
		func(main *Main) bool {
			return slices.ContainsFunc(p.spellings(main.name), func(own string) bool { return slices.Contains(spellings, own) })
		},
	)
}

// primary gives the program that the project is about.
func (p *Project) primary(image string) *Main {
	return p.only(
		func(*Main) bool { return true },
		func(main *Main) bool { return main.Start.isOfRoot },
		func(main *Main) bool { return p.isPrimary(main.name) && p.Owns(main.name) },
		func(main *Main) bool { return isGeneric(main.name) },
		func(main *Main) bool { return strings.HasSuffix(main.name, "-"+image) },
		func(main *Main) bool {
			// As acme-manager is for acme-operator.
			first, rest, isCompound := strings.Cut(main.name, "-")
			return isCompound && isGeneric(rest) && strings.HasPrefix(image, first+"-")
		},
	)
}

// only gives the program that is alone in passing a test, for the first test where one is.
func (p *Project) only(tests ...func(*Main) bool) *Main {
	for _, passes := range tests {
		if passed := slices.DeleteFunc(slices.Clone(p.mains()), func(main *Main) bool { return !passes(main) }); len(passed) == 1 {
			return passed[0]
		}
	}
	return nil
}
