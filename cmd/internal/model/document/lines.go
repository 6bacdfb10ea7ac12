package document

import (
	"fmt"
	"strconv"
	"sync"

	"go.yaml.in/yaml/v3"
)

// Lines gives a function that finds the stream's line for a path of keys and indexes, or for the nearest
// parent that exists. It parses the document once more, on first use.
func (d Document) Lines() func(path ...any) int {
	tree := sync.OnceValue(d.tree)
	return func(path ...any) int {
		node := tree()
		if node == nil {
			return d.FirstLine()
		}
		line := node.Line
		for _, step := range path {
			mark, next := child(node, fmt.Sprint(step))
			if next == nil {
				break
			}
			line, node = mark.Line, next
		}
		return d.Offset + line
	}
}

func (d Document) tree() *yaml.Node {
	var root yaml.Node
	if yaml.Unmarshal(d.Text, &root) != nil || len(root.Content) == 0 {
		return nil
	}
	return root.Content[0]
}

// child gives the node that marks an entry's line, and the entry's value.
func child(parent *yaml.Node, step string) (mark, value *yaml.Node) {
	if parent.Kind == yaml.SequenceNode {
		if index, err := strconv.Atoi(step); err == nil && index >= 0 && index < len(parent.Content) {
			return parent.Content[index], parent.Content[index]
		}
		return nil, nil
	}
	for i := 0; i+1 < len(parent.Content); i += 2 {
		if parent.Content[i].Value == step {
			mark, value = parent.Content[i], parent.Content[i+1]
		}
	}
	return mark, value
}

func (d Document) repeatedKey() error {
	if key := firstRepeat(d.tree()); key != nil {
		return fmt.Errorf("line %d: the key %q is given twice", d.Offset+key.Line, key.Value)
	}
	return nil
}

func firstRepeat(node *yaml.Node) *yaml.Node {
	if node == nil {
		return nil
	}
	seen := map[string]bool{}
	for i, entry := range node.Content {
		if node.Kind == yaml.MappingNode && i%2 == 0 {
			if seen[entry.Value] && entry.Value != "<<" {
				return entry
			}
			seen[entry.Value] = true
		}
		if repeat := firstRepeat(entry); repeat != nil {
			return repeat
		}
	}
	return nil
}
