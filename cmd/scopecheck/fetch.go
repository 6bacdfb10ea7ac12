package main

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"slices"
	"time"

	"github.com/spf13/cobra"

	"scopecheck/cmd/internal/derive"
	"scopecheck/cmd/internal/model/release"
	"scopecheck/cmd/internal/remote/fetch"
	"scopecheck/cmd/internal/report"
	"scopecheck/cmd/internal/source"
	"scopecheck/cmd/internal/source/history"
	"scopecheck/cmd/internal/source/store"
)

type fetchFlags struct {
	inputFlags
	fetching fetch.Options
	hosts    []string
	from     string
}

func fetchCommand() *cobra.Command {
	var flags fetchFlags
	command := &cobra.Command{
		Use:   "fetch PATH...",
		Short: "Download the charts and repositories that the input refers to, so that check can read them",
		Long: `Bring the charts, repositories and files that the input refers to into the cache, where every other
command finds them without a connection. Give it the paths and flags that check gets.

The cache is $SCOPECHECK_CACHE, else the folder scopecheck in your cache folder. Logins are those of Helm,
Docker and git. Nothing that is fetched is run.

Exit status: 0 all is in the cache; 3 something could not be fetched, though the rest was.`,
		Example: `  scopecheck fetch . && scopecheck check .
  scopecheck fetch . --dry-run
  scopecheck fetch . --allow-host charts.example.com --allow-host '*.example.org'`,
		Args: atLeast(1),
		RunE: flags.run,
	}
	flags.addTo(command)
	command.Flags().Lookup("allow-partial").Usage = "do not exit with status 3 for what could not be fetched"
	command.Flags().BoolVar(&flags.fetching.DryRun, "dry-run", false, "list what would be fetched, and contact nothing")
	command.Flags().StringSliceVar(&flags.hosts, "allow-host", nil, "contact only this host, whatever the settings say; * matches any text")
	command.Flags().StringVar(&flags.from, "from", "", "also bring what the paths referred to at this git revision, for diff --from")
	command.Flags().BoolVar(&flags.fetching.PlainHTTP, "plain-http", false, "reach OCI registries without TLS")
	command.Flags().DurationVar(&flags.fetching.Timeout, "timeout", 2*time.Minute, "the most time for one download")
	return command
}

func (f *fetchFlags) run(command *cobra.Command, paths []string) error {
	if f.fetching.Timeout <= 0 {
		return errors.New("--timeout must be more than 0")
	}
	f.Target.OmitCRDSchemas, f.skipSources = true, true
	var old history.Copy
	if f.from != "" {
		var err error
		if old, err = copyAt(command.Context(), paths[0], f.from); err != nil {
			return err
		}
		defer old.Remove()
	}
	stdin := &replay{from: command.InOrStdin()}
	shown := progress{started: time.Now()}
	f.fetching.Progress = func(done, known int) { shown.line(fmt.Sprintf("fetched %d of %d", done, known)) }
	var inputs []source.Input
	outcomes, err := fetch.All(command.Context(), f.fetching, func() (reading fetch.Reading, err error) {
		command.SetIn(stdin.fromTheStart())
		reading.Remotes = store.Asked(func() {
			if inputs, err = f.ask(command, paths); err == nil && f.from != "" {
				err = f.askInHistory(command, old, paths)
			}
		})
		if err == nil {
			reading.Hosts, err = f.allowedHosts(inputs)
		}
		return reading, err
	})
	shown.clear()
	if err != nil {
		return err
	}
	printOutcomes(command.OutOrStdout(), outcomes, f.fetching.DryRun)
	problems := []error{f.unreadError(command, failuresAmong(outcomes))}
	for _, input := range inputs {
		// What is wrong further inside a path is for check to say.
		if slices.Contains(paths, input.Path) && !errors.As(input.Err, &store.AbsentError{}) {
			problems = append(problems, input.Err)
		}
	}
	return errors.Join(problems...)
}

// ask reads the paths, and so asks the cache for all that they refer to.
func (f *inputFlags) ask(command *cobra.Command, paths []string) ([]source.Input, error) {
	_, inputs, err := f.load(command, paths)
	if err != nil {
		return nil, err
	}
	return inputs, derive.AskForSources(command.Context(), inputs)
}

func (f *fetchFlags) askInHistory(command *cobra.Command, old history.Copy, paths []string) error {
	var problems []error
	for _, path := range paths {
		if oldPath, existed := old.Find(path); existed {
			flags := f.within(old, path)
			_, err := flags.ask(command, []string{oldPath})
			problems = append(problems, err)
		}
	}
	return errors.Join(problems...)
}

// allowedHosts lets the flag overrule the settings, which a pull request can change.
func (f *fetchFlags) allowedHosts(inputs []source.Input) (fetch.Hosts, error) {
	if f.hosts != nil {
		return f.hosts, nil
	}
	var hosts fetch.Hosts
	for _, input := range inputs {
		var settings struct{ Hosts fetch.Hosts }
		if err := input.Settings.Decode("fetch", &settings); err != nil {
			return nil, err
		}
		if settings.Hosts != nil {
			hosts = append(settings.Hosts, hosts...)
		}
	}
	return hosts, nil
}

func printOutcomes(out io.Writer, outcomes []fetch.Outcome, dryRun bool) {
	counts := map[fetch.State]int{}
	for _, outcome := range outcomes {
		counts[outcome.State]++
		name := outcome.Remote.String()
		if outcome.Version != "" && outcome.Version != outcome.Remote.Version {
			name += " (" + outcome.Version + ")"
		}
		if verb, isNews := map[fetch.State]string{fetch.Fetched: "fetched", fetch.Planned: "would fetch"}[outcome.State]; isNews {
			fmt.Fprintln(out, verb, report.Plain(name))
		}
	}
	switch {
	case len(outcomes) == 0:
		fmt.Fprintln(out, "There is nothing to fetch.")
	case dryRun:
		fmt.Fprintf(out, "%d to fetch, %d in the cache, %d refused. What is fetched may refer to more.\n",
			counts[fetch.Planned], counts[fetch.Cached], counts[fetch.Failed])
	default:
		fmt.Fprintf(out, "%d fetched, %d in the cache already, %d failed.\n", counts[fetch.Fetched], counts[fetch.Cached], counts[fetch.Failed])
	}
}

func failuresAmong(outcomes []fetch.Outcome) []release.Unread {
	var failures []release.Unread
	for _, outcome := range outcomes {
		if outcome.Err == nil {
			continue
		}
		cause := fmt.Sprintf("cannot fetch %s: %v", outcome.Remote, outcome.Err)
		if outcome.Version != "" {
			cause += "; the cache still holds " + outcome.Version
		}
		failures = append(failures, release.Unread{Cause: cause})
	}
	return failures
}

// replay lets each round read standard input.
type replay struct {
	from io.Reader
	seen bytes.Buffer
}

func (r *replay) fromTheStart() io.Reader {
	return io.MultiReader(bytes.NewReader(r.seen.Bytes()), io.TeeReader(r.from, &r.seen))
}
