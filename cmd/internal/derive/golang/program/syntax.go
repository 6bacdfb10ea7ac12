package program

import (
	"go/ast"
	"go/constant"
	"go/types"
	"iter"
	"slices"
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

// InitialTexts gives the constant strings in the struct literal that a top-level variable starts with, by field.
func (p *Program) InitialTexts(pkg *Package, variable string) map[string]string {
	for spec := range Declarations[*ast.ValueSpec](pkg) {
		if i := slices.IndexFunc(spec.Names, func(name *ast.Ident) bool { return name.Name == variable }); i >= 0 && i < len(spec.Values) {
			return p.textsOf(pkg, spec.Values[i])
		}
	}
	return nil
}

func (p *Program) textsOf(pkg *Package, expression ast.Expr) map[string]string {
	texts := map[string]string{}
	literal, isLiteral := expression.(*ast.CompositeLit)
	for i := 0; isLiteral && i < len(literal.Elts); i++ {
		pair, isPair := literal.Elts[i].(*ast.KeyValueExpr)
		info := &types.Info{Types: map[ast.Expr]types.TypeAndValue{}}
		if !isPair || types.CheckExpr(p.files, pkg.Package, pair.Pos(), pair.Value, info) != nil {
			return nil
		}
		value := info.Types[pair.Value].Value
		if value == nil || value.Kind() != constant.String {
			return nil
		}
		texts[types.ExprString(pair.Key)] = constant.StringVal(value)
	}
	return texts
}

// Named gives the declaration of a type or of what it points to, or nil. Of several results it takes the first.
func Named(of types.Type) *types.TypeName {
	switch of := types.Unalias(of).(type) {
	case *types.Named:
		return of.Obj()
	case *types.Pointer:
		return Named(of.Elem())
	case *types.Tuple:
		if of.Len() > 0 {
			return Named(of.At(0).Type())
		}
	}
	return nil
}

// FullName gives a type's name after its import path, without the star of a pointer, or "".
func FullName(of types.Type) string {
	if named := Named(of); named != nil && named.Pkg() != nil {
		return named.Pkg().Path() + "." + named.Name()
	}
	return ""
}

// MethodOf gives an exported method of a type, or of the first of several results, or nil.
func MethodOf(of types.Type, name string) *types.Func {
	if results, isTuple := of.(*types.Tuple); isTuple && results.Len() > 0 {
		of = results.At(0).Type()
	}
	object, _, _ := types.LookupFieldOrMethod(of, true, nil, name)
	method, _ := object.(*types.Func)
	return method
}
