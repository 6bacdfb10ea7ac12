package main

import (
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
)

// roomyHeap is how far the heap may grow to save collections. With the program itself that stays below 300 MiB.
const roomyHeap = 150 << 20

// collectRarely buys time with memory, since a run is short.
func collectRarely() {
	if os.Getenv("GOGC") == "" {
		debug.SetGCPercent(400)
	}
}

// keepHeapSmall collects more often as the heap grows, which a search's does. It runs again after each collection.
func keepHeapSmall() {
	if os.Getenv("GOGC") != "" {
		return
	}
	sample := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	metrics.Read(sample)
	live := max(int(sample[0].Value.Uint64()), 16<<20)
	least := 50
	if live > 2*roomyHeap {
		// No setting would keep so large an input small.
		least = 150
	}
	debug.SetGCPercent(max(100*(roomyHeap-live)/live, least))
	runtime.AddCleanup(new([64]byte), func(struct{}) { keepHeapSmall() }, struct{}{})
}
