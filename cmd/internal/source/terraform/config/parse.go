package config

import (
	"fmt"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	hcljson "github.com/hashicorp/hcl/v2/json"
	"github.com/zclconf/go-cty/cty"
)

// maxNesting keeps the recursive parsers within their stack.
const maxNesting = 5_000

func parse(text []byte, path string) (*hclsyntax.Body, error) {
	if err := checkNesting(text, path); err != nil {
		return nil, err
	}
	if strings.HasSuffix(path, ".json") {
		return parseJSON(text, path)
	}
	file, problems := hclsyntax.ParseConfig(text, path, hcl.InitialPos)
	if body, ok := file.Body.(*hclsyntax.Body); ok && !problems.HasErrors() {
		return body, nil
	}
	return nil, syntaxError(problems, path)
}

func checkNesting(text []byte, path string) error {
	depth, line := 0, 1
	for _, char := range text {
		switch char {
		case '\n':
			line++
		case ')', ']', '}':
			depth = max(depth-1, 0)
		case '(', '[', '{':
			if depth++; depth > maxNesting {
				return fmt.Errorf("%s:%d: brackets are nested too deeply", path, line)
			}
		}
	}
	return nil
}

// syntaxError gives the first problem. Its detail can quote the text, so a file of values gets none.
func syntaxError(problems hcl.Diagnostics, path string) error {
	first := problems[0]
	where := path
	if first.Subject != nil {
		where = position(*first.Subject)
	}
	if !IsSource(path) {
		return fmt.Errorf("%s: %s", where, first.Summary)
	}
	detail, _, _ := strings.Cut(first.Detail, "\n")
	return fmt.Errorf("%s: %s: %s", where, first.Summary, detail)
}

func position(place hcl.Range) string { return fmt.Sprintf("%s:%d", place.Filename, place.Start.Line) }

// parseJSON reads Terraform's JSON syntax into the tree of the native one. Only a provider knows
// which keys are nested blocks, so they stay arguments, which have the same values.
func parseJSON(text []byte, path string) (*hclsyntax.Body, error) {
	top, problems := hcljson.ParseExpression(text, path)
	if problems.HasErrors() {
		return nil, syntaxError(problems, path)
	}
	body := &hclsyntax.Body{}
	for _, member := range members(top) {
		if labels, matters := labelCount[member.name]; matters {
			body.Blocks = append(body.Blocks, jsonBlocks(member.name, nil, labels, member.value)...)
		}
	}
	return body, nil
}

type member struct {
	name  string
	value hcl.Expression
}

// objects returns a JSON object, or each of a list of them.
func objects(expr hcl.Expression) []hcl.Expression {
	if list, problems := hcl.ExprList(expr); !problems.HasErrors() {
		return list
	}
	return []hcl.Expression{expr}
}

func members(expr hcl.Expression) []member {
	var found []member
	for _, object := range objects(expr) {
		pairs, _ := hcl.ExprMap(object)
		for _, pair := range pairs {
			if name, _ := pair.Key.Value(nil); name.AsString() != "//" {
				found = append(found, member{name.AsString(), pair.Value})
			}
		}
	}
	return found
}

func jsonBlocks(kind string, labels []string, wanted int, expr hcl.Expression) []*hclsyntax.Block {
	var blocks []*hclsyntax.Block
	if len(labels) < wanted {
		for _, each := range members(expr) {
			blocks = append(blocks, jsonBlocks(kind, append(slices.Clip(labels), each.name), wanted, each.value)...)
		}
		return blocks
	}
	for _, object := range objects(expr) {
		place := object.Range()
		blocks = append(blocks, &hclsyntax.Block{
			Type: kind, Labels: labels, Body: jsonBody(kind, object), TypeRange: place, CloseBraceRange: place,
		})
	}
	return blocks
}

// jsonNested lists the nested blocks that the language itself defines, with their numbers of labels.
var jsonNested = map[string]int{"dynamic": 1, "provisioner": 1, "content": 0, "validation": 0, "lifecycle": 0}

func jsonBody(kind string, object hcl.Expression) *hclsyntax.Body {
	body := &hclsyntax.Body{Attributes: hclsyntax.Attributes{}}
	for _, each := range members(object) {
		if labels, nested := jsonNested[each.name]; nested && kind != "locals" && (each.name != "content" || kind == "dynamic") {
			body.Blocks = append(body.Blocks, jsonBlocks(each.name, nil, labels, each.value)...)
			continue
		}
		bare := each.name == "depends_on" || each.name == "iterator" || kind == "variable" && each.name == "type"
		body.Attributes[each.name] = &hclsyntax.Attribute{
			Name: each.name, Expr: jsonExpression(each.value, bare), SrcRange: each.value.Range(),
		}
	}
	return body
}

// jsonExpression reads each string as a template, or with bare as an expression.
func jsonExpression(expr hcl.Expression, bare bool) hclsyntax.Expression {
	if list, problems := hcl.ExprList(expr); !problems.HasErrors() {
		tuple := &hclsyntax.TupleConsExpr{}
		for _, element := range list {
			tuple.Exprs = append(tuple.Exprs, jsonExpression(element, bare))
		}
		return tuple
	}
	if pairs, problems := hcl.ExprMap(expr); !problems.HasErrors() {
		object := &hclsyntax.ObjectConsExpr{}
		for _, pair := range pairs {
			object.Items = append(object.Items, hclsyntax.ObjectConsItem{
				KeyExpr: jsonExpression(pair.Key, false), ValueExpr: jsonExpression(pair.Value, bare),
			})
		}
		return object
	}
	value, _ := expr.Value(nil)
	if value.Type() == cty.String {
		read := hclsyntax.ParseTemplate
		if bare {
			read = hclsyntax.ParseExpression
		}
		if parsed, problems := read([]byte(value.AsString()), expr.Range().Filename, expr.Range().Start); !problems.HasErrors() {
			return parsed
		}
	}
	return &hclsyntax.LiteralValueExpr{Val: value}
}
