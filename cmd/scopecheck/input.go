package main

import (
	"errors"
	"os"
	"slices"

	"github.com/spf13/cobra"

	"scopecheck/cmd/internal/derive"
	"scopecheck/cmd/internal/facts"
	"scopecheck/cmd/internal/model/release"
	"scopecheck/cmd/internal/policy/engine"
	"scopecheck/cmd/internal/policy/ownrules"
	"scopecheck/cmd/internal/query/inspect"
	"scopecheck/cmd/internal/report"
	"scopecheck/cmd/internal/source"
)

// inputFlags are the flags of every command that reads charts or manifests.
type inputFlags struct {
	source.Options
	allowPartial bool
	// skipSources leaves the source code that the settings name unread, for a command that wants no needs.
	skipSources bool
	policies    []string
	// passedOver holds a sentence on each kind of input that was left out as the user asked.
	passedOver []string
}

func (f *inputFlags) addTo(command *cobra.Command) {
	flags := command.Flags()
	flags.StringSliceVarP(&f.Values.ValueFiles, "values", "f", nil, "values from a YAML file")
	flags.StringArrayVar(&f.Values.Set, "set", nil, "values, as key1=a,key2=b")
	flags.StringArrayVar(&f.Values.SetString, "set-string", nil, "values that stay text")
	flags.StringArrayVar(&f.Values.SetFile, "set-file", nil, "values from files, as key=path")
	flags.StringArrayVar(&f.Values.SetJSON, "set-json", nil, "values in JSON, as key=json or one object")
	flags.StringArrayVar(&f.Values.SetLiteral, "set-literal", nil, "one value that is taken as it is written, as key=text")
	flags.BoolVar(&f.Target.SkipSchema, "skip-schema-validation", false, "do not validate the values against the chart's values.schema.json")
	flags.BoolVar(&f.Target.IsUpgrade, "is-upgrade", false, "render a chart as helm upgrade does")
	flags.Var(&f.Target.HelmVersion, "helm-version", "render as this version of Helm does (default 3, or 4 if only that can render the chart)")
	flags.StringVarP(&f.Target.Namespace, "namespace", "n", helmNamespace(), "the release's namespace, for objects that name none")
	flags.StringVar(&f.Target.ReleaseName, "release-name", "", "the release's name")
	flags.StringVar(&f.Target.KubeVersion, "kube-version", "", "the cluster's Kubernetes version")
	flags.StringSliceVarP(&f.Target.APIVersions, "api-versions", "a", nil, "further API versions for .Capabilities")
	flags.StringArrayVar(&f.ClusterFiles, "cluster", nil, "a file with the objects that the cluster holds already")
	flags.StringArrayVar(&f.Terraform.VarFiles, "var-file", nil, "values for Terraform variables, from a tfvars file")
	flags.StringArrayVar(&f.Terraform.Vars, "var", nil, "the value of a Terraform variable, as name=value")
	flags.StringVar(&f.SettingsFile, "settings", "", "scopecheck's settings file (default .scopecheck.yaml in the input's folder, or in this one)")
	flags.BoolVar(&f.allowPartial, "allow-partial", false, "do not exit with status 3 for input that could only partly be read")
	addPolicies(command, &f.policies)
}

func addPolicies(command *cobra.Command, paths *[]string) {
	command.Flags().StringSliceVarP(paths, "policy", "p", nil, "a folder with your own conftest rules or catalogue entries")
}

// helmNamespace is the -n of `helm scopecheck`, which Helm keeps for itself and passes on in a variable.
// That reads "default" when none was given, and the settings' namespace must then still count.
func helmNamespace() string {
	if namespace := os.Getenv("HELM_NAMESPACE"); os.Getenv("HELM_PLUGIN_NAME") == "scopecheck" && namespace != "default" {
		return namespace
	}
	return ""
}

// load reads the paths, and makes the engine that judges them.
func (f *inputFlags) load(command *cobra.Command, paths []string) (*engine.Engine, []source.Input, error) {
	lib, err := ownrules.Load(f.policies)
	if err != nil {
		return nil, nil, err
	}
	f.Stdin, f.Names = command.InOrStdin(), lib.Names()
	judge := engine.New(lib)
	// What render prints may be deployed, and a contract brings its own values.
	f.Target.StartsFromExample = slices.Contains([]string{"check", "fix", "init", "diff"}, command.Name())
	if command.Name() == "check" {
		judge.Warm()
	}
	var excluded []string
	f.Excluded = func(path string) { excluded = append(excluded, path) }
	inputs, err := source.Load(command.Context(), paths, f.Options)
	if slices.Sort(excluded); len(excluded) > 0 {
		f.passedOver = []string{"left out by exclude in the settings: " + report.FirstOf(slices.Compact(excluded), ", ")}
	}
	if !f.skipSources {
		derive.Attach(command.Context(), inputs)
	}
	return judge, inputs, err
}

// eachRelease renders each input once and hands it to a command. What could not be read becomes the error.
func (f *inputFlags) eachRelease(command *cobra.Command, paths []string, use func(inspect.Release) error) error {
	judge, inputs, err := f.load(command, paths)
	if err != nil {
		return err
	}
	for _, sentence := range f.passedOver {
		complain(command.ErrOrStderr(), sentence)
	}
	var problems []error
	for _, input := range inputs {
		rel, err := facts.Prepared(command.Context(), input)
		inspected := inspect.Release{Release: rel, Engine: judge}
		if err == nil {
			err = inspected.Validate(command.Context(), input.Settings.Path)
		}
		if err == nil {
			err = use(inspected)
		}
		problems = append(problems, err, f.unreadError(command, rel.Unread), f.unreadError(command, input.UnreadSources))
	}
	return errors.Join(problems...)
}

func (f *inputFlags) unreadError(command *cobra.Command, parts []release.Unread) error {
	var problems []error
	for _, part := range parts {
		switch {
		case part.Expected && part.HidesNothing:
			complain(command.ErrOrStderr(), part.String())
		case part.Expected || f.allowPartial:
			complain(command.ErrOrStderr(), "left out: "+part.String())
		default:
			problems = append(problems, errors.New(part.String()))
		}
	}
	return errors.Join(problems...)
}
