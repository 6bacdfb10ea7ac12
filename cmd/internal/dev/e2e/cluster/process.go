package cluster

import (
	"context"
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"time"
)

const (
	// patience is long because a busy two-core machine needs it.
	patience     = 4 * time.Minute
	pollInterval = 200 * time.Millisecond
	logTailBytes = 3000
)

// Process is a program that runs in the background.
type Process struct {
	command *exec.Cmd
	logFile string
	exited  chan struct{}
}

func startProcess(program, dir string, env, args []string) (*Process, error) {
	path, err := Tool(program)
	if err != nil {
		return nil, err
	}
	log, err := os.CreateTemp(dir, filepath.Base(program)+"-*.log")
	if err != nil {
		return nil, err
	}
	defer log.Close()
	command := exec.Command(path, args...) //nolint:noctx // It outlives the call; Stop ends it.
	command.Env = append(os.Environ(), env...)
	command.Stdout, command.Stderr = log, log
	dieWithParent(command)
	if err := command.Start(); err != nil {
		return nil, err
	}
	process := &Process{command: command, logFile: log.Name(), exited: make(chan struct{})}
	go func() {
		_ = command.Wait() // Await reports an early exit.
		close(process.exited)
	}()
	return process, nil
}

// Stop kills the process and waits for its end.
func (p *Process) Stop() {
	_ = p.command.Process.Kill() // It may have ended already.
	<-p.exited
}

// Log returns what the process has printed so far.
func (p *Process) Log() string {
	text, err := os.ReadFile(p.logFile)
	if err != nil {
		return err.Error()
	}
	return string(text)
}

// Await is Eventually for something that the process brings about. It gives up when the
// process ends, and its error holds the end of the log.
func (p *Process) Await(ctx context.Context, what string, check func(context.Context) error) error {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	go func() {
		select {
		case <-p.exited:
			cancel()
		case <-ctx.Done():
		}
	}()
	if err := Eventually(ctx, what, check); err != nil {
		log := p.Log()
		return fmt.Errorf("%w\n%s printed:\n%s", err, p.command.Path, log[max(0, len(log)-logTailBytes):])
	}
	return nil
}

// Eventually repeats a check until it passes, or returns its last error after a few minutes.
func Eventually(ctx context.Context, what string, check func(context.Context) error) error {
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	for {
		err := check(ctx)
		if err == nil {
			return nil
		}
		select {
		case <-ctx.Done():
			return fmt.Errorf("waiting for %s: %w", what, err)
		case <-time.After(pollInterval):
		}
	}
}

// FreePorts returns distinct loopback ports that nothing listens on.
func FreePorts(count int) ([]int, error) {
	ports := make([]int, count)
	for i := range ports {
		listener, err := net.ListenTCP("tcp", &net.TCPAddr{IP: net.IPv4(127, 0, 0, 1)})
		if err != nil {
			return nil, err
		}
		defer listener.Close() // Held until all are chosen, so that they differ.
		ports[i] = listener.Addr().(*net.TCPAddr).Port
	}
	return ports, nil
}
