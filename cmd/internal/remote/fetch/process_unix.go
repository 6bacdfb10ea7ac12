//go:build unix

package fetch

import (
	"os/exec"
	"syscall"
)

// endWithChildren gives a command a session of its own. Stopping it then stops git's helpers too, and ssh has no terminal to ask at.
func endWithChildren(command *exec.Cmd) {
	command.SysProcAttr = &syscall.SysProcAttr{Setsid: true}
	command.Cancel = func() error { return syscall.Kill(-command.Process.Pid, syscall.SIGKILL) }
}
