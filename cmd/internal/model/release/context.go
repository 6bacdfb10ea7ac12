package release

// Context is what is known of a release as a whole. The policy reads it as input.context.
type Context struct {
	*ChartContext
	*PlatformContext

	// Partial says that objects may be missing, because a part of the input was not read.
	Partial bool `json:"partial,omitempty"`
	// CompleteKinds lists the kinds of which the input holds every object of the cluster.
	CompleteKinds []string `json:"completeKinds,omitempty"`
	// TargetVersion is the cluster's version, if the user gave one.
	TargetVersion string `json:"targetVersion,omitempty"`
	// Terraform holds the facts that source/terraform defines.
	Terraform map[string]any `json:"terraform,omitempty"`
	// Derived holds what each source folder shows, by the folder as the settings write it.
	Derived map[string]any `json:"derived,omitempty"`

	// Evidence holds what other renders of the chart have shown; see verdict.Evidence.
	Evidence []string `json:"evidence,omitempty"`
	// Contract holds the terms of the contract under test.
	Contract map[string]any `json:"contract,omitempty"`
	// Questions are requests for the authorizer to answer.
	Questions any `json:"questions,omitempty"`
	// Setting is the one that a previous render lacks.
	Setting *Setting `json:"setting,omitempty"`
	// Proposal is set where the search, and not the user, chose some of the values.
	Proposal *Proposal `json:"proposal,omitempty"`
}

// ChartContext describes the render of a chart.
type ChartContext struct {
	AppVersion  string `json:"appVersion"`
	KubeVersion string `json:"kubeVersion"`
	// Values holds those to which a waiver is limited, by their keys as --set writes them.
	Values map[string]any `json:"values,omitempty"`
	// OwnNames are the words that make a name this release's own.
	OwnNames []string `json:"ownNames,omitempty"`
	// Templates is nil where some of them could not be read.
	Templates *Templates `json:"templates,omitempty"`
}

// PlatformContext describes what Argo CD, Flux or Terraform deploys to one cluster.
type PlatformContext struct {
	Cluster string `json:"cluster"`
	// Clusters counts the clusters of the whole input.
	Clusters     int            `json:"clusters"`
	Applications map[string]any `json:"applications"`
	Declarations []any          `json:"declarations"`
	// Shares says how many of the declarations were read whole.
	Shares Shares `json:"-"`
}

// Setting is one of a chart's values. Value is absent where it may be a secret.
type Setting struct {
	Key   string `json:"key"`
	Value any    `json:"value,omitempty"`
	// Proposed says that the search chose it, and MadeUp that it invented the name.
	Proposed bool `json:"proposed,omitempty"`
	MadeUp   bool `json:"madeUp,omitempty"`
	// Unoffered says that neither the chart's values file nor its schema mentions the key.
	Unoffered bool `json:"unoffered,omitempty"`
	// ShapesAccount says that a template which writes an account reads the key, or a switch beside it.
	ShapesAccount bool `json:"shapesAccount,omitempty"`
}

// Proposal holds the least settings under which the search saw a fault.
type Proposal struct {
	Settings []Setting `json:"settings"`
	// Companion is the key of an empty name or namespace whose filling in cures the fault.
	Companion string `json:"companion,omitempty"`
}

// Lookup is what a template asks the cluster for.
type Lookup struct {
	APIVersion, Kind, Namespace, Name string
}
