package main

import (
	"runtime"
	"strings"
	"testing"
)

func TestMemoryPastTheLimitIsReported(t *testing.T) {
	inUse := memoryInUse()
	exceeded := memoryPast(t.Context(), inUse+32<<20)
	ballast := make([]byte, inUse+64<<20)
	if err := <-exceeded; !strings.Contains(err.Error(), "set GOMEMLIMIT higher") {
		t.Error(err)
	}
	runtime.KeepAlive(ballast)
}
