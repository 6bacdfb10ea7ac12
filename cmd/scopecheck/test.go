package main

import (
	"github.com/spf13/cobra"

	"scopecheck/cmd/internal/check/contract"
	"scopecheck/cmd/internal/report"
)

type testFlags struct {
	inputFlags
	reportFlags
	files []string
}

func testCommand() *cobra.Command {
	var flags testFlags
	command := &cobra.Command{
		Use:   "test [CHART...]",
		Short: "Run the contracts that are kept with a chart",
		Long: `Run the contracts in each chart's contracts/ folder: what a workload can and cannot do under some values.
Without CHART, the working directory is taken. Output and exit status are those of check.`,
		Example: "  scopecheck test ./chart",
		RunE:    flags.run,
	}
	flags.inputFlags.addTo(command)
	flags.reportFlags.addTo(command)
	command.Flags().StringArrayVar(&flags.files, "contract", nil, "a file of contracts to run instead of the chart's own")
	return command
}

func (f *testFlags) run(command *cobra.Command, paths []string) error {
	if len(paths) == 0 {
		paths = []string{"."}
	}
	judge, inputs, err := f.load(command, paths)
	if err != nil {
		return f.refuse(command, paths, err)
	}
	results, err := contract.Run(command.Context(), judge, inputs, f.files)
	if err != nil {
		return err
	}
	return f.finish(command, report.Run{Results: results, PassedOver: f.passedOver}, f.allowPartial)
}
