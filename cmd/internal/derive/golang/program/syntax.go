package program

import (
	"go/ast"
	"go/constant"
	"go/types"
	"iter"
)

// Declarations gives the top-level declarations of one sort in a package, such as its *ast.ValueSpec.
func Declarations[S ast.Spec](pkg *Package) iter.Seq[S] {
	return func(yield func(S) bool) {
		for _, file := range pkg.Files {
			for _, declaration := range file.Decls {
				general, isGeneral := declaration.(*ast.GenDecl)
				for i := 0; isGeneral && i < len(general.Specs); i++ {
					if spec, isWanted := general.Specs[i].(S); isWanted && !yield(spec) {
						return
					}
				}
			}
		}
	}
}

// FieldText gives the constant string that a top-level struct literal has for a field.
func (p *Program) FieldText(pkg *Package, expression ast.Expr, field string) (string, bool) {
	literal, isLiteral := expression.(*ast.CompositeLit)
	for i := 0; isLiteral && i < len(literal.Elts); i++ {
		pair, isPair := literal.Elts[i].(*ast.KeyValueExpr)
		if !isPair || types.ExprString(pair.Key) != field {
			continue
		}
		info := &types.Info{Types: map[ast.Expr]types.TypeAndValue{}}
		if types.CheckExpr(p.files, pkg.Package, pair.Pos(), pair.Value, info) != nil {
			break
		}
		if value := info.Types[pair.Value].Value; value != nil && value.Kind() == constant.String {
			return constant.StringVal(value), true
		}
	}
	return "", false
}
