package partial

import (
	"encoding/base64"
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/function"
	"github.com/zclconf/go-cty/cty/function/stdlib"
)

type builtin struct {
	function.Function
	// carries reports whether the function only moves these arguments' symbols into its result,
	// without looking at them. When it is nil or false, an unknown argument gives an unknown result.
	carries func(args []cty.Value) bool
}

var library = sync.OnceValue(func() map[string]builtin {
	return map[string]builtin{
		"abs":             {Function: stdlib.AbsoluteFunc},
		"alltrue":         {Function: quantifier(false)},
		"anytrue":         {Function: quantifier(true)},
		"base64decode":    {Function: textFunction(decodeBase64)},
		"base64encode":    {Function: textFunction(encodeBase64)},
		"basename":        {Function: textFunction(func(name string) (string, error) { return path.Base(name), nil })},
		"ceil":            {Function: stdlib.CeilFunc},
		"chomp":           {Function: stdlib.ChompFunc},
		"chunklist":       {Function: stdlib.ChunklistFunc},
		"coalescelist":    {stdlib.CoalesceListFunc, ordered},
		"compact":         {stdlib.CompactFunc, elementsFilled},
		"concat":          {stdlib.ConcatFunc, ordered},
		"contains":        {Function: stdlib.ContainsFunc},
		"csvdecode":       {Function: stdlib.CSVDecodeFunc},
		"dirname":         {Function: textFunction(func(name string) (string, error) { return path.Dir(name), nil })},
		"distinct":        {stdlib.DistinctFunc, elementsFilled},
		"element":         {stdlib.ElementFunc, ordered},
		"endswith":        {Function: textTest(strings.HasSuffix)},
		"flatten":         {stdlib.FlattenFunc, leavesShaped},
		"floor":           {Function: stdlib.FloorFunc},
		"format":          {stdlib.FormatFunc, plainFormat},
		"formatlist":      {stdlib.FormatListFunc, func(args []cty.Value) bool { return plainFormat(args) && ordered(args) }},
		"indent":          {Function: stdlib.IndentFunc},
		"index":           {Function: position},
		"join":            {stdlib.JoinFunc, ordered},
		"jsondecode":      {stdlib.JSONDecodeFunc, always},
		"jsonencode":      {stdlib.JSONEncodeFunc, always},
		"keys":            {stdlib.KeysFunc, ordered},
		"length":          {length, func(args []cty.Value) bool { return ordered(args) && args[0].Type() != cty.String }},
		"lookup":          {lookup, func(args []cty.Value) bool { return len(args) > 1 && ordered(args[:1]) && IsKnown(args[1]) }},
		"lower":           {Function: stdlib.LowerFunc},
		"max":             {Function: stdlib.MaxFunc},
		"merge":           {stdlib.MergeFunc, shaped},
		"min":             {Function: stdlib.MinFunc},
		"one":             {one, ordered},
		"parseint":        {Function: stdlib.ParseIntFunc},
		"pow":             {Function: stdlib.PowFunc},
		"range":           {Function: stdlib.RangeFunc},
		"regex":           {Function: stdlib.RegexFunc},
		"regexall":        {Function: stdlib.RegexAllFunc},
		"replace":         {Function: replace},
		"reverse":         {stdlib.ReverseListFunc, ordered},
		"setintersection": {Function: stdlib.SetIntersectionFunc},
		"setproduct":      {Function: stdlib.SetProductFunc},
		"setsubtract":     {Function: stdlib.SetSubtractFunc},
		"setunion":        {Function: stdlib.SetUnionFunc},
		"signum":          {Function: stdlib.SignumFunc},
		"slice":           {stdlib.SliceFunc, ordered},
		"sort":            {Function: stdlib.SortFunc},
		"split":           {Function: stdlib.SplitFunc},
		"startswith":      {Function: textTest(strings.HasPrefix)},
		"strcontains":     {Function: textTest(strings.Contains)},
		"strrev":          {Function: stdlib.ReverseFunc},
		"substr":          {Function: stdlib.SubstrFunc},
		"sum":             {Function: sum},
		"title":           {Function: stdlib.TitleFunc},
		"tobool":          {Function: stdlib.MakeToFunc(cty.Bool)},
		"tolist":          {stdlib.MakeToFunc(cty.List(cty.DynamicPseudoType)), ordered},
		"tomap":           {stdlib.MakeToFunc(cty.Map(cty.DynamicPseudoType)), shaped},
		"tonumber":        {Function: stdlib.MakeToFunc(cty.Number)},
		"toset":           {stdlib.MakeToFunc(cty.Set(cty.DynamicPseudoType)), shaped},
		"tostring":        {stdlib.MakeToFunc(cty.String), always},
		"trim":            {Function: stdlib.TrimFunc},
		"trimprefix":      {Function: stdlib.TrimPrefixFunc},
		"trimspace":       {stdlib.TrimSpaceFunc, endsKnown},
		"trimsuffix":      {Function: stdlib.TrimSuffixFunc},
		"upper":           {Function: stdlib.UpperFunc},
		"values":          {stdlib.ValuesFunc, ordered},
		"yamldecode":      {Function: yamlDecode},
		"yamlencode":      {stdlib.JSONEncodeFunc, always}, // Other text than Terraform's, but the same YAML to whoever parses it.
		"zipmap":          {stdlib.ZipmapFunc, ordered},
	}
})

func always([]cty.Value) bool { return true }

func shaped(args []cty.Value) bool { return !slices.ContainsFunc(args, isShapeless) }

func ordered(args []cty.Value) bool {
	return shaped(args) && !slices.ContainsFunc(args, func(arg cty.Value) bool { return !hasKnownOrder(arg) })
}

func elementsFilled(args []cty.Value) bool {
	if !ordered(args) || args[0].IsNull() || !isSequence(args[0].Type()) {
		return false
	}
	return !slices.ContainsFunc(args[0].AsValueSlice(), func(element cty.Value) bool {
		return !IsKnown(element) && !isFilled(element)
	})
}

// leavesShaped is false when an unknown in nested lists could itself be a list.
func leavesShaped(args []cty.Value) bool {
	return ordered(args) && !slices.ContainsFunc(args, func(arg cty.Value) bool {
		return !arg.IsNull() && isSequence(arg.Type()) && !leavesShaped(arg.AsValueSlice())
	})
}

func plainFormat(args []cty.Value) bool {
	format, ok := asString(args[0])
	return ok && !HasSymbol(format) && !regexp.MustCompile(`%[^sv]`).MatchString(format)
}

func endsKnown(args []cty.Value) bool {
	text, _ := asString(args[0])
	text = Replace(strings.TrimSpace(text), " ")
	return text == strings.TrimSpace(text)
}

func encodeBase64(text string) (string, error) {
	return base64.StdEncoding.EncodeToString([]byte(text)), nil
}

func decodeBase64(text string) (string, error) {
	decoded, err := base64.StdEncoding.DecodeString(text)
	return string(decoded), err
}
