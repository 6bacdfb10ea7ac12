//go:build unix

// Command bench times scopecheck on chart folders, beside trivy and a shell loop of helm and conftest,
// and on generated inputs of growing size. It runs from the project's root, and prints Markdown tables.
// Without a chart it measures only the growth and a platform, which need no other tool.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"log"
	"os"
	"path/filepath"
	"runtime"
	"time"
)

const binary = "bin/scopecheck"

func main() {
	runs := flag.Int("runs", 5, "how often each command runs; the median counts")
	sample := flag.Int("loop-sample", 0, "run the shell loop on about this many of the settings and scale its time (0 takes all)")
	flag.Parse()
	log.SetOutput(io.Discard)
	if err := run(context.Background(), flag.Args(), max(*runs, 1), *sample); err != nil {
		fmt.Fprintln(os.Stderr, "bench:", err)
		os.Exit(1)
	}
}

func run(ctx context.Context, charts []string, runs, sample int) error {
	scratch, err := os.MkdirTemp("", "bench")
	if err != nil {
		return err
	}
	defer os.RemoveAll(scratch)
	fmt.Printf("%d cores, %s/%s; medians of %d runs, whole process.\n\n", runtime.NumCPU(), runtime.GOOS, runtime.GOARCH, runs)

	if len(charts) == 0 {
		return timeBounded(ctx, scratch, runs)
	}

	// A child starts with this process's peak memory as its own, so all that is measured comes before the loops.
	searches := make([]time.Duration, len(charts))
	fmt.Println("| Chart | trivy | `--matrix none` | × trivy | search | × trivy | peak memory |\n| --- | --- | --- | --- | --- | --- | --- |")
	for i, chart := range charts {
		if searches[i], err = timeChart(ctx, chart, scratch, runs); err != nil {
			return err
		}
	}
	if err := timeDumps(ctx, scratch, runs); err != nil {
		return err
	}
	fmt.Println("\n| Chart | settings | shell loop | × the search |\n| --- | --- | --- | --- |")
	for i, chart := range charts {
		if err := timeLoop(ctx, chart, searches[i], sample); err != nil {
			return err
		}
	}
	return timeBounded(ctx, scratch, runs)
}

// timeBounded measures what has a bound of its own.
func timeBounded(ctx context.Context, scratch string, runs int) error {
	return errors.Join(timeGrowth(ctx, scratch, runs), timePlatform(ctx, scratch, runs))
}

func timeChart(ctx context.Context, chart, scratch string, runs int) (search time.Duration, err error) {
	costs, err := measure(ctx, runs,
		[]string{
			"trivy", "config", "--quiet", "--skip-check-update", "--skip-version-check", "--disable-telemetry",
			"--cache-dir", scratch, "--helm-kube-version", kubeVersion, chart,
		},
		[]string{binary, "check", "--no-fail", "--allow-partial", "--matrix", "none", chart},
		[]string{binary, "check", "--no-fail", "--allow-partial", chart},
	)
	if err != nil {
		return 0, err
	}
	trivy, once, whole := costs[0], costs[1], costs[2]
	fmt.Printf("| %s | %s | %s | %.2f | %s | %.2f | %d MiB |\n", filepath.Base(chart), seconds(trivy.time),
		seconds(once.time), ratio(once.time, trivy.time), seconds(whole.time), ratio(whole.time, trivy.time), whole.memory>>20)
	return whole.time, nil
}

func seconds(took time.Duration) string { return fmt.Sprintf("%.2f s", took.Seconds()) }

func ratio[T ~int64](part, whole T) float64 { return float64(part) / float64(whole) }
