package interp

import "text/template/parse"

// Arm is one arm of an if, with or range. Arms can be compared.
type Arm struct{ list *parse.ListNode }

// Branch is an arm and where it starts.
type Branch struct {
	Arm Arm
	// Condition is the text of the pipeline that chooses it.
	Condition string
	Position
}

// Outline is what can be told of a file without running it, with the helpers that it names.
type Outline struct {
	// Branches are the arms in the file itself.
	Branches []Branch
	// Text holds the literal text of the file and its helpers.
	Text [][]byte
}

// Outline walks a file of the set.
func (s *Set) Outline(file *File) Outline {
	walk := outliner{set: s, own: s.bodies[file.name], seen: map[*body]bool{}}
	walk.enter(file.name)
	return walk.Outline
}

type outliner struct {
	Outline
	set          *Set
	own, current *body
	seen         map[*body]bool
}

func (o *outliner) enter(name string) {
	called, caller := o.set.bodies[name], o.current
	if called != nil && !o.seen[called] {
		o.seen[called], o.current = true, called
		o.visit(called.root)
		o.current = caller
	}
}

func (o *outliner) visit(node parse.Node) {
	switch node := node.(type) {
	case *parse.ListNode:
		for _, child := range node.Nodes {
			o.visit(child)
		}
	case *parse.TextNode:
		o.Text = append(o.Text, node.Text)
	case *parse.ActionNode:
		o.visit(node.Pipe)
	case *parse.PipeNode:
		for _, command := range node.Cmds {
			for _, argument := range command.Args {
				o.visit(argument)
			}
		}
	case *parse.StringNode:
		o.enter(node.Text)
	case *parse.TemplateNode:
		o.enter(node.Name)
	case *parse.IfNode:
		o.branch(&node.BranchNode)
	case *parse.WithNode:
		o.branch(&node.BranchNode)
	case *parse.RangeNode:
		o.branch(&node.BranchNode)
	}
}

func (o *outliner) branch(node *parse.BranchNode) {
	o.visit(node.Pipe)
	if o.current == o.own {
		o.Branches = append(o.Branches, Branch{Arm{node.List}, node.Pipe.String(), o.own.position(node)})
		if node.ElseList != nil && len(node.ElseList.Nodes) > 0 {
			o.Branches = append(o.Branches, Branch{Arm{node.ElseList}, node.Pipe.String(), o.own.position(node.ElseList)})
		}
	}
	o.visit(node.List)
	if node.ElseList != nil {
		o.visit(node.ElseList)
	}
}
