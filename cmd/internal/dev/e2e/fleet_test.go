//go:build e2e

package e2e_test

import (
	"fmt"
	"maps"
	"math/rand/v2"
)

// fleet is some random nodes and the Deployments that are to run on them. Fleets share a cluster without
// meeting: each has its own label, which its pods select, and its own topology keys.
type fleet struct {
	*rand.Rand

	name               string
	nodes, deployments []table
}

func newFleet(seed uint64) *fleet {
	f := &fleet{Rand: rand.New(rand.NewPCG(seed, 7)), name: fmt.Sprintf("fleet-%d", seed)}
	for i := range 1 + f.IntN(5) {
		f.nodes = append(f.nodes, f.node(fmt.Sprintf("%s-%d", f.name, i)))
	}
	for i := range oneOf(f, 1, 1, 2, 3) {
		f.deployments = append(f.deployments, f.deployment(fmt.Sprintf("%s-app-%d", f.name, i)))
	}
	return f
}

func oneOf[T any](f *fleet, choices ...T) T { return choices[f.IntN(len(choices))] }

// sometimes sets a field one time in n.
func (f *fleet) sometimes(n int, fields table, key string, value any) {
	if f.IntN(n) == 0 {
		fields[key] = value
	}
}

func (f *fleet) topologyKey(name string) string { return f.name + ".test/" + name }

func (f *fleet) node(name string) table {
	labels := table{"fleet": f.name, f.topologyKey("host"): name, "cores": oneOf(f, "2", "4", "8")}
	f.sometimes(2, labels, "disk", oneOf(f, "ssd", "hdd"))
	if f.IntN(6) > 0 {
		labels[f.topologyKey("zone")] = oneOf(f, "a", "b", "c")
	}
	spec := table{}
	f.sometimes(3, spec, "taints", []any{table{
		"key": oneOf(f, "system", "batch"), "value": oneOf(f, "", "only"),
		"effect": oneOf(f, "NoSchedule", "NoExecute", "PreferNoSchedule"),
	}})
	f.sometimes(12, spec, "unschedulable", true)
	allocatable := table{"cpu": oneOf(f, "1930m", "4", "8"), "memory": oneOf(f, "4Gi", "7500Mi", "16G"), "pods": oneOf(f, "4", "30", "110")}
	f.sometimes(3, allocatable, "example.test/gpu", oneOf(f, "1", "4"))
	return table{
		"apiVersion": "v1", "kind": "Node", "metadata": table{"name": name, "labels": labels}, "spec": spec,
		"status": table{"capacity": allocatable, "allocatable": allocatable},
	}
}

func (f *fleet) deployment(name string) table {
	own := table{"matchLabels": table{"app": name}}
	selector, affinity := table{"fleet": f.name}, table{}
	f.sometimes(6, selector, "disk", oneOf(f, "ssd", "hdd"))
	f.sometimes(4, affinity, "nodeAffinity", table{"requiredDuringSchedulingIgnoredDuringExecution": table{
		"nodeSelectorTerms": []any{f.nodeTerm(), f.nodeTerm()}[:1+f.IntN(2)],
	}})
	f.sometimes(4, affinity, "podAntiAffinity", table{"requiredDuringSchedulingIgnoredDuringExecution": []any{table{
		"topologyKey": f.topologyKey(oneOf(f, "host", "zone")), "labelSelector": oneOf(f, own, own, table{"matchLabels": table{"app": "other"}}),
	}}})
	main := f.container("main")
	f.sometimes(10, main, "ports", []any{table{"containerPort": 80, "hostPort": 8000 + len(f.deployments)}})
	helper := f.container("helper")
	f.sometimes(2, helper, "restartPolicy", "Always")

	pod := table{"nodeSelector": selector, "affinity": affinity, "containers": []any{main}}
	f.sometimes(4, pod, "initContainers", []any{helper})
	f.sometimes(2, pod, "tolerations", []any{f.toleration()})
	f.sometimes(4, pod, "topologySpreadConstraints", []any{f.spread(own)})
	return table{"apiVersion": "apps/v1", "kind": "Deployment", "metadata": table{"name": name}, "spec": table{
		"replicas": oneOf(f, 1, 1, 2, 3, 5),
		"template": table{"metadata": table{"labels": table{"app": name}}, "spec": pod},
	}}
}

func (f *fleet) nodeTerm() table {
	return oneOf(f,
		table{"matchExpressions": []any{table{"key": "disk", "operator": oneOf(f, "In", "NotIn"), "values": []any{"ssd"}}}},
		table{"matchExpressions": []any{table{"key": "disk", "operator": oneOf(f, "Exists", "DoesNotExist")}}},
		table{"matchExpressions": []any{table{"key": "cores", "operator": oneOf(f, "Gt", "Lt"), "values": []any{"4"}}}},
		table{"matchFields": []any{table{"key": "metadata.name", "operator": oneOf(f, "In", "NotIn"), "values": []any{f.name + "-0"}}}},
	)
}

func (f *fleet) container(name string) table {
	amounts := table{}
	f.sometimes(2, amounts, "cpu", oneOf(f, "100m", "0.5", "1", "1930m", "3"))
	f.sometimes(2, amounts, "memory", oneOf(f, "128Mi", "1Gi", "2e9", "6Gi"))
	resources := table{"requests": table{}, "limits": table{}}
	maps.Copy(resources[oneOf(f, "requests", "requests", "limits")].(table), amounts)
	f.sometimes(15, resources["limits"].(table), "example.test/gpu", "1")
	return table{"name": name, "image": "example.test/app", "resources": resources}
}

func (f *fleet) toleration() table {
	toleration := oneOf(f,
		table{"operator": "Exists"},
		table{"key": oneOf(f, "system", "batch"), "operator": "Exists"},
		table{"key": oneOf(f, "system", "batch"), "value": oneOf(f, "", "only")},
	)
	f.sometimes(2, toleration, "effect", oneOf(f, "NoSchedule", "NoExecute"))
	return toleration
}

func (f *fleet) spread(own table) table {
	constraint := table{
		"topologyKey": f.topologyKey(oneOf(f, "host", "zone")), "maxSkew": oneOf(f, 1, 1, 2), "labelSelector": own,
		"whenUnsatisfiable": oneOf(f, "DoNotSchedule", "DoNotSchedule", "ScheduleAnyway"),
	}
	f.sometimes(4, constraint, "nodeTaintsPolicy", "Honor")
	f.sometimes(4, constraint, "nodeAffinityPolicy", "Ignore")
	if constraint["whenUnsatisfiable"] == "DoNotSchedule" {
		f.sometimes(4, constraint, "minDomains", 3)
	}
	return constraint
}
