package main

import (
	"context"
	"fmt"
	"math"
	"os"
	"runtime/debug"
	"runtime/metrics"
	"time"
)

// The collector aims to stay below memoryTarget, unless GOMEMLIMIT names another. A quarter above it, the run ends.
const memoryTarget = 1280 << 20

// watchMemory reports when the process outgrows its limit. It is the guard behind those of the readers,
// for the libraries that count nothing: kustomize, and the templates of an ApplicationSet.
func watchMemory(ctx context.Context) <-chan error {
	if os.Getenv("GOMEMLIMIT") == "" {
		debug.SetMemoryLimit(memoryTarget)
	}
	// Endless recursion is to meet this limit, not the runtime's, which prints a stack trace.
	debug.SetMaxStack(math.MaxInt32)
	return memoryPast(ctx, uint64(max(debug.SetMemoryLimit(-1), memoryTarget))/4*5)
}

func memoryPast(ctx context.Context, limit uint64) <-chan error {
	exceeded := make(chan error, 1)
	go func() {
		for ticks := time.Tick(20 * time.Millisecond); ctx.Err() == nil; <-ticks {
			if memoryInUse() > limit {
				exceeded <- fmt.Errorf("the input needs more than the limit of %d MiB of memory; if you trust it, set GOMEMLIMIT higher", limit>>20)
				return
			}
		}
	}()
	return exceeded
}

func memoryInUse() uint64 {
	samples := []metrics.Sample{{Name: "/memory/classes/total:bytes"}, {Name: "/memory/classes/heap/released:bytes"}}
	metrics.Read(samples)
	return samples[0].Value.Uint64() - samples[1].Value.Uint64()
}
