//go:build e2e

package e2e_test

import (
	"strings"
	"testing"

	"scopecheck/cmd/internal/dev/e2e/cluster"
	"scopecheck/cmd/internal/model/release"
	"scopecheck/cmd/internal/shell/requests"
)

const statefulSet = `---
apiVersion: apps/v1
kind: StatefulSet
metadata: {name: db}
spec: {replicas: 0, selector: {matchLabels: {app: db}}, template: {metadata: {labels: {app: db}}, spec: {containers: [{name: app, image: app}]}}}
`

// Whether Helm 4 notices a refused list or watch before it is done is a race, so they are withheld together.
func TestHelm4NeedsWhatIsDerived(t *testing.T) {
	trials := newTrials(t, cluster.New(t, cluster.Options{}))
	chart, objects := writeReleaseChart(t, helmObjects+statefulSet+bindsBuiltInRole)
	installer := func(namespace string) []requests.Need {
		return requests.Installer(&release.Release{Name: "rel", Namespace: namespace, Objects: objects})
	}
	ofScript := func(script string) func(string) []requests.Need {
		return func(namespace string) []requests.Need {
			own := func() requests.Release { return requests.Release{Name: "rel", Namespace: namespace, Objects: objects} }
			return derivedNeeds(script, requests.Client{Release: own, HelmMajor: 4})(namespace)
		}
	}
	const (
		waiting   = ` --wait --timeout=$PATIENCE`
		noCRD     = `kubectl delete crd widgets.example.com --ignore-not-found`
		installed = `helm4 install rel $CHART -n $NS --skip-crds`
	)
	for _, test := range []struct {
		trial commandTrial
		// Without any one of these, Helm fails.
		vital []string
	}{
		{commandTrial{script: `helm install rel $CHART` + waiting, before: noCRD, needs: installer}, nil},
		{
			commandTrial{script: `helm4 install rel $CHART` + waiting, before: noCRD, needs: installer},
			[]string{"patch customresourcedefinitions", "patch configmaps", "patch services", "list configmaps, watch configmaps", "list pods"},
		},
		{
			commandTrial{script: `helm4 upgrade rel $CHART`, before: installed, needs: ofScript(`helm upgrade rel chart`)},
			[]string{"patch services", "list services, watch services"},
		},
		{commandTrial{script: `helm4 upgrade rel $CHART` + waiting, before: installed, needs: ofScript(`helm upgrade rel chart --wait`)}, nil},
		{
			commandTrial{script: `helm4 uninstall rel` + waiting, before: installed, needs: ofScript(`helm uninstall rel --wait`)},
			[]string{"list roles, watch roles"},
		},
	} {
		test.trial.chart = chart
		if output, err := trials.attempt(t, test.trial, longPatience, func(permission) bool { return true }); err != nil || strings.Contains(output, "forbidden") {
			t.Errorf("%s is refused with the derived grant: %v: %s", test.trial.script, err, output)
		}
		for _, withheld := range test.vital {
			if output, err := trials.attempt(t, test.trial, shortPatience, func(p permission) bool { return !strings.Contains(withheld, p.String()) }); err == nil {
				t.Errorf("%s succeeds without %s: %s", test.trial.script, withheld, output)
			}
		}
	}
}
