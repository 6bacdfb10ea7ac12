package requests_test

import (
	"testing"

	"scopecheck/cmd/internal/shell/requests"
)

func TestHelm4AsksForMore(t *testing.T) {
	rel := parse(t, `
{apiVersion: apps/v1, kind: StatefulSet, metadata: {name: db}}
---
{apiVersion: v1, kind: Service, metadata: {name: seed, annotations: {helm.sh/hook: Pre-Upgrade}}}`)
	client := func(major int) requests.Client {
		return requests.Client{Namespace: "demo", HelmMajor: major, Input: requests.NewInput(rel), Release: func() requests.Release {
			return requests.Release{Name: "rel", Namespace: "demo", Objects: rel.Objects}
		}}
	}
	const (
		upgrade = `list,create secrets; update secrets[?]; get,patch statefulsets.apps[db]@demo; `
		hook    = `get,delete services[seed]@demo; create services@demo`
	)
	expect(t, client(3), [][2]string{{`helm upgrade rel chart --wait`, upgrade + hook}})
	expect(t, client(4), [][2]string{
		{`helm upgrade rel chart`, upgrade + hook + `; patch services[seed]@demo; list,watch services@demo`},
		{`helm upgrade rel chart --wait=legacy --server-side=false`, upgrade + hook},
		{`helm uninstall rel --wait`, `list secrets; get,delete secrets[?]; delete statefulsets.apps[db]@demo; ` +
			`~get statefulsets.apps[db]@demo; list,watch statefulsets.apps@demo; get statefulsets.apps[db]@demo`},
		{`helm install other chart --create-namespace -n x`, `create secrets@x; ~update secrets[?]@x; create namespaces@cluster; ` +
			`patch namespaces[x]@cluster; ? and the objects of that release are not in the input`},
	})
	expect(t, client(0), [][2]string{
		{`helm upgrade rel chart --wait`, upgrade + `~list,watch statefulsets.apps@demo; ~list pods@demo; ` + hook +
			`; ~patch services[seed]@demo; ~list,watch services@demo`},
		{`helm upgrade rel chart --rollback-on-failure`, upgrade + `list,watch statefulsets.apps@demo; list pods@demo; ` + hook +
			`; patch services[seed]@demo; list,watch services@demo`},
	})
}
