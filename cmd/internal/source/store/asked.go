package store

import (
	"maps"
	"slices"
	"sync"
	"sync/atomic"

	"scopecheck/cmd/internal/model/release"
)

// questions is set while Asked runs.
var questions atomic.Pointer[questionLog]

type questionLog struct {
	sync.Mutex
	remotes map[release.Remote]bool
}

// Asked gives every remote that Find was asked for while read ran, whether it was there or not. So fetch learns of
// a range or branch that may have moved, and no reader has to know of fetch. Only one call may run at a time.
func Asked(read func()) []release.Remote {
	log := &questionLog{remotes: map[release.Remote]bool{}}
	questions.Store(log)
	read()
	questions.Store(nil)
	log.Lock()
	defer log.Unlock()
	return slices.Collect(maps.Keys(log.remotes))
}

func note(remote release.Remote) {
	if log := questions.Load(); log != nil {
		log.Lock()
		defer log.Unlock()
		log.remotes[remote] = true
	}
}
