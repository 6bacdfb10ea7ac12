// Package project tells which of a repository's programs a container runs, by the names of its image and command.
// A wrong match is worse than none, so each step gives up unless it finds exactly one.
//
//  1. The path of its image must hold the name of the repository or of one of its Go modules. Shells and scripts are
//     passed over, and so are packed charts, which may be of any version.
//  2. The base name of its command, or else the last element of its image, is matched to the folder of a main package,
//     or to the name under which a Dockerfile, `.goreleaser.yaml` or `.ko.yaml` builds one.
//  3. Under the project's own name or a general one such as `manager`, it runs the only main package, or that of the
//     top Dockerfile. Folders such as `hack`, `tools`, `examples` and `test` do not count.
package project
