//go:build requirements

package derive_test

// The fixtures import these. Naming them here keeps what they require in go.mod, which `go mod tidy` would drop.
import (
	_ "k8s.io/client-go/dynamic/dynamicinformer"
	_ "k8s.io/client-go/informers"
	_ "k8s.io/client-go/metadata"
	_ "k8s.io/client-go/tools/leaderelection"
	_ "k8s.io/client-go/tools/record"
)
