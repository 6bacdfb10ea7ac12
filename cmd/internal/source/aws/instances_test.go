package aws

import (
	"strings"
	"testing"
)

func TestInstanceTypes(t *testing.T) {
	if got, _ := Instance("t3.large"); got != (InstanceType{"amd64", 1930, 7452, 35}) {
		t.Errorf("t3.large = %v", got)
	}
	for line := range strings.Lines(instancesText) {
		name, _, _ := strings.Cut(line, " ")
		if got, ok := Instance(name); name != "#" && (!ok || got.MilliCPU <= 0 || got.MemoryMiB <= 0 || got.Pods <= 0) {
			t.Errorf("%s = %v", name, got)
		}
	}
}
