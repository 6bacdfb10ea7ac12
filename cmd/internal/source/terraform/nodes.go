package terraform

import (
	"cmp"
	"encoding/base64"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"scopecheck/cmd/internal/model/manifest"
	"scopecheck/cmd/internal/source/aws"
	"scopecheck/cmd/internal/source/terraform/config"
	"scopecheck/cmd/internal/source/terraform/partial"
)

const (
	nodeGroupType = "aws_eks_node_group"

	groupAnnotation     = "scopecheck/node-group"
	uncertainAnnotation = "scopecheck/uncertain"
	originAnnotation    = "scopecheck/origin"

	// maxNodes bounds the Nodes made for one group. A larger group is marked uncertain.
	maxNodes = 100
	// defaultInstanceType is what EKS picks when neither the group nor its launch template does.
	defaultInstanceType = "t3.medium"
)

var taintEffects = map[string]string{"NO_SCHEDULE": "NoSchedule", "NO_EXECUTE": "NoExecute", "PREFER_NO_SCHEDULE": "PreferNoSchedule"}

type nodeGroup struct {
	place
	// Role is the nodes' own role, which pods can use where they reach instance metadata.
	Role string `json:"role"`
	// HopLimit is that of instance metadata; pods need 2. It is null when not known.
	HopLimit *int `json:"hopLimit"`
}

func (g gatherer) nodeGroups() []nodeGroup {
	var found []nodeGroup
	for _, each := range g.byType[nodeGroupType] {
		found = append(found, nodeGroup{g.place(each), g.findID(roleType, each.Values["node_role_arn"]), g.hopLimit(each)})
	}
	for _, each := range g.byType["aws_autoscaling_group"] {
		found = append(found, nodeGroup{place: g.place(each)})
	}
	return found
}

// launchTemplate returns the values of a group's launch template: nil for none, and known false for one defined elsewhere.
func (g gatherer) launchTemplate(group config.Resource) (values map[string]any, known bool) {
	reference := nested(group.Values, "launch_template")
	if reference == nil {
		return nil, true
	}
	found, ok := g.find("aws_launch_template", cmp.Or(manifest.Text(reference, "id"), manifest.Text(reference, "name")))
	return found.Values, ok
}

func (g gatherer) hopLimit(group config.Resource) *int {
	template, known := g.launchTemplate(group)
	if limit, ok := whole(manifest.Field(nested(template, "metadata_options"), "http_put_response_hop_limit")); ok {
		return &limit
	}
	// AL2023 has been the default image since Kubernetes 1.30.
	if image := cmp.Or(manifest.Text(group.Values, "ami_type"), "AL2023"); known && template == nil && strings.HasPrefix(image, "AL2023") {
		return new(1)
	}
	return nil
}

// addNodes describes each node group as the Nodes that it has at its largest.
func (g gatherer) addNodes() {
	for _, group := range g.byType[nodeGroupType] {
		size, sized := whole(manifest.Field(nested(group.Values, "scaling_config"), "max_size"))
		if !sized {
			size = 1
		}
		for range min(size, maxNodes) {
			g.addObject(g.node(group, group.Certain && sized && size <= maxNodes), group)
		}
	}
	if other, ok := g.otherCompute(); ok {
		annotations := map[string]any{groupAnnotation: other.Address, uncertainAnnotation: "true"}
		g.addObject(map[string]any{
			"apiVersion": "v1", "kind": "Node", "metadata": map[string]any{"name": other.Address, "annotations": annotations},
		}, other)
	}
}

// otherCompute finds a source of nodes that is no managed node group.
func (g gatherer) otherCompute() (config.Resource, bool) {
	candidates := g.all(clusterType, nodeGroupType)
	if len(candidates) == 0 {
		return config.Resource{}, false
	}
	if others := g.all("aws_autoscaling_group", "aws_eks_fargate_profile"); len(others) > 0 {
		return others[0], true
	}
	for _, each := range g.byType[clusterType] {
		if auto := autoMode(each); auto == nil || *auto || g.handedOn(each) || nested(each.Values, "remote_network_config") != nil {
			return each, true
		}
	}
	return candidates[0], g.mentions("karpenter", installers...)
}

func (g gatherer) instanceTypes(group config.Resource) []string {
	if types := texts(group.Values["instance_types"]); len(types) > 0 {
		return types
	}
	template, known := g.launchTemplate(group)
	if !known {
		return texts(partial.Plain(g.Symbols.Unknown()))
	}
	return []string{cmp.Or(manifest.Text(template, "instance_type"), defaultInstanceType)}
}

func (g gatherer) node(group config.Resource, certain bool) map[string]any {
	name := groupName(group)
	hostname := fmt.Sprintf("%s-%d", name, len(g.stack.cluster)+1)
	labels := map[string]any{
		"kubernetes.io/hostname": hostname, "kubernetes.io/os": "linux",
		"eks.amazonaws.com/capacityType": cmp.Or(manifest.Text(group.Values, "capacity_type"), "ON_DEMAND"),
		"eks.amazonaws.com/nodegroup":    manifest.Text(group.Values, "node_group_name"),
	}
	if strings.HasPrefix(manifest.Text(group.Values, "ami_type"), "WINDOWS") {
		labels["kubernetes.io/os"] = "windows"
	}
	status := map[string]any{}
	types := g.instanceTypes(group)
	if len(types) == 1 {
		labels["node.kubernetes.io/instance-type"] = types[0]
	}
	if instance, ok := largest(types); ok {
		labels["kubernetes.io/arch"] = instance.Architecture
		status["allocatable"] = g.allocatable(group, instance)
	}
	maps.DeleteFunc(labels, func(_ string, value any) bool { return value == "" || !isKnown(manifest.Text(value)) })
	for key, value := range manifest.Table(group.Values, "labels") {
		labels[key] = manifest.Text(value)
	}
	annotations := map[string]any{groupAnnotation: name}
	if !certain || g.hidesPlacement(group) {
		annotations[uncertainAnnotation] = "true"
	}
	return map[string]any{
		"apiVersion": "v1", "kind": "Node", "status": status, "spec": map[string]any{"taints": taints(group)},
		"metadata": map[string]any{"name": hostname, "labels": labels, "annotations": annotations},
	}
}

// largest gives the most that a node of any of these types offers. A group's types share one architecture.
func largest(types []string) (most aws.InstanceType, known bool) {
	for _, name := range types {
		each, ok := aws.Instance(name)
		if !ok {
			return most, false
		}
		most = aws.InstanceType{
			Architecture: each.Architecture, MilliCPU: max(most.MilliCPU, each.MilliCPU),
			MemoryMiB: max(most.MemoryMiB, each.MemoryMiB), Pods: max(most.Pods, each.Pods),
		}
	}
	return most, true
}

// groupName is the known part of a group's name, or else the name of its block.
func groupName(group config.Resource) string {
	written := cmp.Or(manifest.Text(group.Values, "node_group_name"), manifest.Text(group.Values, "node_group_name_prefix"))
	return cmp.Or(strings.Trim(partial.Replace(written, ""), "-_"), group.Block[strings.LastIndex(group.Block, ".")+1:])
}

func (g gatherer) allocatable(group config.Resource, instance aws.InstanceType) map[string]any {
	resources := map[string]any{"cpu": fmt.Sprintf("%dm", instance.MilliCPU), "memory": fmt.Sprintf("%dMi", instance.MemoryMiB)}
	// A launch template, or prefix delegation, can lift the limit on pods.
	if nested(group.Values, "launch_template") == nil && !g.mentions("PREFIX_DELEGATION", addonType) {
		resources["pods"] = strconv.Itoa(instance.Pods)
	}
	return resources
}

// hidesPlacement reports whether a group may have labels or taints that cannot be read.
func (g gatherer) hidesPlacement(group config.Resource) bool {
	template, known := g.launchTemplate(group)
	unknown := anyText([]any{group.Values["labels"], group.Values["taint"]}, partial.HasSymbol)
	return unknown || !known || mayLabel(manifest.Text(template, "user_data"))
}

func mayLabel(userData string) bool {
	decoded, err := base64.StdEncoding.DecodeString(userData)
	return err != nil || slices.ContainsFunc([]string{"label", "taint"}, func(word string) bool {
		return strings.Contains(strings.ToLower(string(decoded)), word)
	})
}

func taints(group config.Resource) []any {
	found := []any{}
	for _, written := range config.AsList(group.Values["taint"]) {
		key, value := manifest.Text(written, "key"), manifest.Text(written, "value")
		if effect, ok := taintEffects[manifest.Text(written, "effect")]; ok && isKnown(key, value) {
			found = append(found, map[string]any{"key": key, "value": value, "effect": effect})
		}
	}
	return found
}
