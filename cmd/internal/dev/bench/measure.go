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

// cost is the median time of a command's runs, on the clock and in the processor, and the most bytes that any of them held.
type cost struct {
	time, processor time.Duration
	memory          int64
}

// measure runs commands in turn, so that a change in the machine's load falls on all alike.
func measure(ctx context.Context, runs int, commands ...[]string) ([]cost, error) {
	costs, times := make([]cost, len(commands)), make([][]time.Duration, len(commands))
	processor := make([][]time.Duration, len(commands))
	for range runs {
		for i, words := range commands {
			one, err := measureOnce(ctx, words)
			if err != nil {
				return nil, err
			}
			times[i], costs[i].memory = append(times[i], one.time), max(costs[i].memory, one.memory)
			processor[i] = append(processor[i], one.processor)
		}
	}
	for i := range costs {
		costs[i].time, costs[i].processor = median(times[i]), median(processor[i])
	}
	return costs, nil
}

func median(times []time.Duration) time.Duration {
	slices.Sort(times)
	return times[len(times)/2]
}

func measureOnce(ctx context.Context, words []string) (cost, error) {
	var complaints bytes.Buffer
	command := exec.CommandContext(ctx, words[0], words[1:]...)
	command.Stderr = &complaints
	started := time.Now()
	if err := command.Run(); err != nil {
		return cost{}, fmt.Errorf("%.200s: %w\n%s", strings.Join(words, " "), err, &complaints)
	}
	ended := command.ProcessState
	measured := cost{time.Since(started), ended.UserTime() + ended.SystemTime(), ended.SysUsage().(*syscall.Rusage).Maxrss}
	if runtime.GOOS != "darwin" {
		measured.memory <<= 10
	}
	return measured, nil
}
