package terraform

import (
	"cmp"

	"scopecheck/cmd/internal/model/manifest"
	"scopecheck/cmd/internal/source/terraform/config"
)

const (
	clusterType     = "aws_eks_cluster"
	addonType       = "aws_eks_addon"
	associationType = "aws_eks_pod_identity_association"
)

// installers are the resource types through which Terraform puts objects into a cluster.
var installers = []string{helmReleaseType, "kubectl_manifest", "kubernetes_manifest"}

type cluster struct {
	place
	Version string `json:"version"`
	// AutoMode is null when it is not known.
	AutoMode *bool `json:"autoMode"`
	// Extended says that more may be installed than the add-ons show: by a module that was not read, or a chart of the agent.
	Extended bool `json:"extended"`
}

type addon struct {
	place
	Name    string `json:"name"`
	Cluster string `json:"cluster"`
	// Block is the address without a key, and After the blocks that are created first; null when that is not known.
	Block string   `json:"block"`
	After []string `json:"after"`
	// RoleARN is the role for IRSA, and Role its resource.
	RoleARN string `json:"roleARN"`
	Role    string `json:"role"`
	// Configured says that its own settings may give it an identity.
	Configured bool `json:"configured"`
}

type association struct {
	place
	Cluster string `json:"cluster"`
	// Namespace is empty for an association that an add-on makes for itself.
	Namespace string `json:"namespace"`
	Account   string `json:"account"`
	RoleARN   string `json:"roleARN"`
	Role      string `json:"role"`
	// Chained says that the role only serves to assume another.
	Chained bool `json:"chained"`
	// Tagged says that its sessions are known to carry tags, which the role must allow.
	Tagged bool `json:"tagged"`
}

func (g gatherer) clusters() []cluster {
	var found []cluster
	for _, each := range g.byType[clusterType] {
		found = append(found, cluster{
			place: g.place(each), Version: manifest.Text(each.Values, "version"), AutoMode: autoMode(each),
			Extended: g.handedOn(each) || g.mentions("pod-identity-agent", installers...),
		})
	}
	return found
}

func autoMode(of config.Resource) *bool {
	compute := nested(of.Values, "compute_config")
	if isSymbol(compute) || isSymbol(manifest.Field(compute, "enabled")) {
		return nil
	}
	enabled := manifest.Text(compute, "enabled") == "true"
	return &enabled
}

func (g gatherer) addons() []addon {
	var found []addon
	for _, each := range g.byType[addonType] {
		roleARN := manifest.Text(each.Values, "service_account_role_arn")
		made := addon{
			place: g.place(each), Name: manifest.Text(each.Values, "addon_name"), Block: each.Block,
			Cluster: g.findID(clusterType, each.Values["cluster_name"]), RoleARN: roleARN, Role: g.findID(roleType, roleARN),
			Configured: manifest.Text(each.Values, "configuration_values") != "",
		}
		if each.After != nil {
			made.After = each.After()
		}
		found = append(found, made)
	}
	return found
}

func (g gatherer) associations() []association {
	var found []association
	for _, each := range g.byType[associationType] {
		found = append(found, g.association(each, each.Values))
	}
	for _, each := range g.byType[addonType] {
		for _, block := range config.AsList(each.Values["pod_identity_association"]) {
			if isSymbol(block) {
				block, each.Certain = map[string]any{"service_account": block, "role_arn": block}, false
			}
			found = append(found, g.association(each, block))
		}
	}
	return found
}

func (g gatherer) association(of config.Resource, values any) association {
	roleARN := manifest.Text(values, "role_arn")
	return association{
		place: g.place(of), Cluster: g.findID(clusterType, of.Values["cluster_name"]),
		Namespace: manifest.Text(values, "namespace"), Account: manifest.Text(values, "service_account"),
		RoleARN: roleARN, Role: g.findID(roleType, roleARN), Chained: manifest.Text(values, "target_role_arn") != "",
		Tagged: cmp.Or(manifest.Text(values, "disable_session_tags"), "false") == "false",
	}
}
