//go:build e2e

package e2e_test

import (
	"os"
	"os/exec"
	"testing"

	"golang.org/x/sys/unix"
)

const isolatedVariable = "SCOPECHECK_E2E_ISOLATED"

// isolated says whether the test runs in a network namespace of its own, with only loopback.
// If it does not, isolated first runs it again in one, with the flags that select it.
func isolated(tb testing.TB, selection ...string) bool {
	tb.Helper()
	if os.Getenv(isolatedVariable) != "" {
		raiseLoopback(tb)
		return true
	}
	arguments := []string{"--net"}
	if os.Geteuid() != 0 {
		arguments = append(arguments, "--map-root-user")
	}
	again := exec.CommandContext(tb.Context(), "unshare", append(append(arguments, os.Args[0]), selection...)...)
	again.Env = append(os.Environ(), isolatedVariable+"=1")
	again.Stdout, again.Stderr = os.Stdout, os.Stderr
	if err := again.Run(); err != nil {
		tb.Fatalf("%s: %v", again, err)
	}
	return false
}

func raiseLoopback(tb testing.TB) {
	tb.Helper()
	socket, err := unix.Socket(unix.AF_INET, unix.SOCK_DGRAM, 0)
	must(tb, err)
	defer unix.Close(socket)
	request, err := unix.NewIfreq("lo")
	must(tb, err)
	request.SetUint16(unix.IFF_UP | unix.IFF_LOOPBACK | unix.IFF_RUNNING)
	must(tb, unix.IoctlIfreq(socket, unix.SIOCSIFFLAGS, request))
}
