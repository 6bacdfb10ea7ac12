package argocd

import (
	"fmt"
	"math"
	"reflect"
)

// maxGrowth bounds the product of the sizes of one call's arguments.
const maxGrowth = 256 << 20

// multipliers are the functions of Sprig that can ask for more memory at once than a machine has.
var multipliers = []string{
	"repeat", "indent", "nindent", "replace", "join", "until", "untilStep",
	"randAlpha", "randAlphaNum", "randAscii", "randBytes", "randNumeric",
}

// bounded gives a function that refuses arguments past maxGrowth. The template turns its panic into an error.
func bounded(name string, function any) any {
	original := reflect.ValueOf(function)
	return reflect.MakeFunc(original.Type(), func(arguments []reflect.Value) []reflect.Value {
		growth := 1.0
		for _, argument := range arguments {
			growth *= max(sizeOf(argument), 1)
		}
		if growth > maxGrowth {
			panic(fmt.Sprintf("%s would make more than %d MiB", name, maxGrowth>>20))
		}
		return original.Call(arguments)
	}).Interface()
}

func sizeOf(value reflect.Value) float64 {
	switch kind := value.Kind(); {
	case kind == reflect.Interface:
		return sizeOf(value.Elem())
	case kind == reflect.String, kind == reflect.Slice:
		return float64(value.Len())
	case value.CanInt():
		return math.Abs(float64(value.Int()))
	default:
		return 1
	}
}
