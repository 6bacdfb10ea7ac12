//go:build unix

package main

import (
	"bytes"
	"context"
	"fmt"
	"os/exec"
	"runtime"
	"slices"
	"strings"
	"syscall"
	"time"
)

// cost is the median time of a command's runs, and the most bytes that any of them held.
type cost struct {
	time   time.Duration
	memory int64
}

// measure runs commands in turn, so that a change in the machine's load falls on all alike.
func measure(ctx context.Context, runs int, commands ...[]string) ([]cost, error) {
	costs, times := make([]cost, len(commands)), make([][]time.Duration, len(commands))
	for range runs {
		for i, words := range commands {
			one, err := measureOnce(ctx, words)
			if err != nil {
				return nil, err
			}
			times[i], costs[i].memory = append(times[i], one.time), max(costs[i].memory, one.memory)
		}
	}
	for i := range costs {
		slices.Sort(times[i])
		costs[i].time = times[i][runs/2]
	}
	return costs, nil
}

func measureOnce(ctx context.Context, words []string) (cost, error) {
	var complaints bytes.Buffer
	command := exec.CommandContext(ctx, words[0], words[1:]...)
	command.Stderr = &complaints
	started := time.Now()
	if err := command.Run(); err != nil {
		return cost{}, fmt.Errorf("%.200s: %w\n%s", strings.Join(words, " "), err, &complaints)
	}
	measured := cost{time.Since(started), command.ProcessState.SysUsage().(*syscall.Rusage).Maxrss}
	if runtime.GOOS != "darwin" {
		measured.memory <<= 10
	}
	return measured, nil
}
