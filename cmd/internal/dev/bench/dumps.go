//go:build unix

package main

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"
)

// application is five objects: a workload with a declared need, its configuration, account, role and binding.
const application = `---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: NAME
  namespace: SPACE
  annotations: {scopecheck/needs: '[{apiGroups: [""], resources: [pods], verbs: [list]}]'}
spec:
  template:
    spec:
      serviceAccountName: NAME
      containers: [{name: main, image: example/app:1.0, args: [--name=NAME], envFrom: [{configMapRef: {name: NAME}}]}]
---
{apiVersion: v1, kind: ConfigMap, metadata: {name: NAME, namespace: SPACE}, data: {MODE: NAME}}
---
{apiVersion: v1, kind: ServiceAccount, metadata: {name: NAME, namespace: SPACE}}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata: {name: NAME, namespace: SPACE}
rules: [{apiGroups: [""], resources: [pods, services], verbs: [get, VERB]}]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata: {name: NAME, namespace: SPACE}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: NAME}
subjects: [{kind: ServiceAccount, name: NAME, namespace: SPACE}]
`

// dump puts ten applications in each namespace. One in fifty lacks its permission.
func dump(objects int) []byte {
	var text strings.Builder
	for i := range objects / 5 {
		verb := "list"
		if i%50 == 0 {
			verb = "watch"
		}
		text.WriteString(strings.NewReplacer("NAME", fmt.Sprint("app-", i), "SPACE", fmt.Sprint("team-", i/10), "VERB", verb).Replace(application))
	}
	return []byte(text.String())
}

func timeDumps(ctx context.Context, scratch string, runs int) error {
	sizes := []int{1_000, 10_000}
	var commands [][]string
	for _, objects := range sizes {
		file := filepath.Join(scratch, fmt.Sprint(objects, ".yaml"))
		if err := os.WriteFile(file, dump(objects), 0o600); err != nil {
			return err
		}
		commands = append(commands, []string{binary, "check", "--no-fail", file})
	}
	costs, err := measure(ctx, runs, commands...)
	if err != nil {
		return err
	}
	fmt.Println("\n| Objects | time | × the first | peak memory | × the first |\n| --- | --- | --- | --- | --- |")
	for i, one := range costs {
		fmt.Printf("| %d | %s | %.1f | %d MiB | %.1f |\n",
			sizes[i], seconds(one.time), ratio(one.time, costs[0].time), one.memory>>20, ratio(one.memory, costs[0].memory))
	}
	return nil
}
