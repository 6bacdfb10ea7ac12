package compare

import (
	"fmt"
	"slices"
	"strings"

	"scopecheck/cmd/internal/derive/project"
	"scopecheck/cmd/internal/model/manifest"
	"scopecheck/cmd/internal/query/inspect"
)

// workload is a holder with the object that it is.
type workload struct {
	inspect.Holder
	object manifest.Object
}

// likenesses are what a workload keeps when it is renamed, the surest first. "" stands for nothing to go by.
var likenesses = []func(workload) string{
	func(w workload) string { return w.ID },
	// A setting may change the kind or the namespace.
	func(w workload) string { return w.ID[strings.LastIndex(w.ID, "/")+1:] },
	func(w workload) string { return w.containers("image", "command", "args") },
	func(w workload) string { return w.containers("image", "name") },
	func(w workload) string { return w.containers("image") },
}

// containers describes some fields of a workload's containers. An image goes without its tag, which a new version changes.
func (w workload) containers(fields ...string) string {
	var described []string
	for _, pod := range manifest.PodSpecs(w.object.Body) {
		for _, container := range manifest.List(pod, "containers") {
			for _, field := range fields {
				value := manifest.Field(container, field)
				if field == "image" {
					value = project.Repository(manifest.Text(value))
				}
				described = append(described, fmt.Sprint(value))
			}
		}
	}
	if len(described) == 0 {
		return ""
	}
	// A hook Job that runs the image of a Deployment is not its successor.
	return fmt.Sprint(strings.HasSuffix(w.object.Kind(), "Job"), described)
}

// pairUp matches each workload with its successor, where exactly one on each side has some likeness.
func pairUp(before, after []workload) [][2]workload {
	var pairs [][2]workload
	for _, likeness := range likenesses {
		olds, news := positionsBy(likeness, before), positionsBy(likeness, after)
		isPaired := func(w workload) bool { return len(olds[likeness(w)]) == 1 && len(news[likeness(w)]) == 1 }
		for _, was := range before {
			if isPaired(was) {
				pairs = append(pairs, [2]workload{was, after[news[likeness(was)][0]]})
			}
		}
		before, after = slices.DeleteFunc(slices.Clone(before), isPaired), slices.DeleteFunc(slices.Clone(after), isPaired)
	}
	for _, removed := range before {
		pairs = append(pairs, [2]workload{removed, {}})
	}
	for _, added := range after {
		pairs = append(pairs, [2]workload{{}, added})
	}
	return pairs
}

func positionsBy(likeness func(workload) string, workloads []workload) map[string][]int {
	positions := map[string][]int{}
	for i, each := range workloads {
		if key := likeness(each); key != "" {
			positions[key] = append(positions[key], i)
		}
	}
	return positions
}
