package main

import (
	"runtime"
	"runtime/debug"
	"runtime/metrics"
)

// roomyHeap is how far the heap may grow to save collections. With the program itself that stays below 300 MiB.
const roomyHeap = 150 << 20

// paceCollector collects rarely while the heap is small, since a run is short and memory buys time.
// It runs again after each collection.
func paceCollector() {
	sample := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	metrics.Read(sample)
	live := max(int(sample[0].Value.Uint64()), 16<<20)
	least := 50
	if live > 2*roomyHeap {
		// No setting would keep so large an input small.
		least = 150
	}
	debug.SetGCPercent(max(100*(roomyHeap-live)/live, least))
	runtime.AddCleanup(new([64]byte), func(struct{}) { paceCollector() }, struct{}{})
}
