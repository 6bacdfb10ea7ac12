package terraform_test

import (
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"scopecheck/cmd/internal/model/manifest"
	"scopecheck/cmd/internal/model/release"
	"scopecheck/cmd/internal/source/terraform"
)

func surrounded(t *testing.T, source string, rel release.Release) release.Release {
	t.Helper()
	folder := t.TempDir()
	if err := os.WriteFile(filepath.Join(folder, "main.tf"), []byte(source), 0o600); err != nil {
		t.Fatal(err)
	}
	stack, err := terraform.Load(folder, terraform.Options{})
	if err != nil {
		t.Fatal(err)
	}
	terraform.Surround([]*terraform.Stack{stack}, terraform.Beside{}).Apply(&rel)
	return rel
}

func compact(value any) string {
	text, _ := json.Marshal(value)
	return string(text)
}

func group(arguments string) string {
	return "variable \"unknown\" {}\nresource \"aws_eks_node_group\" \"system\" {\n" + arguments + "\n}\n"
}

const two = "scaling_config { max_size = 2 }\n"

func TestAGroupBecomesItsNodes(t *testing.T) {
	nodes := surrounded(t, group(two+`
node_group_name = "${var.unknown}-core"
instance_types  = ["t3.large"]
labels          = { tier = "core" }
taint {
  key    = "CriticalAddonsOnly"
  effect = "NO_SCHEDULE"
}`), release.Release{}).Cluster
	want := `{"apiVersion":"v1","kind":"Node","metadata":{"annotations":{"scopecheck/node-group":"core"},"labels":{` +
		`"eks.amazonaws.com/capacityType":"ON_DEMAND","kubernetes.io/arch":"amd64","kubernetes.io/hostname":"core-2",` +
		`"kubernetes.io/os":"linux","node.kubernetes.io/instance-type":"t3.large","tier":"core"},"name":"core-2"},` +
		`"spec":{"taints":[{"effect":"NoSchedule","key":"CriticalAddonsOnly","value":""}]},` +
		`"status":{"allocatable":{"cpu":"1930m","memory":"7452Mi","pods":"35"}}}`
	if len(nodes) != 2 {
		t.Fatalf("%d nodes, want 2", len(nodes))
	}
	if diff := cmp.Diff(want, compact(nodes[1].Body)); diff != "" {
		t.Errorf("node (-want +got):\n%s", diff)
	}
}

func TestOfSeveralTypesTheLargestCounts(t *testing.T) {
	node := surrounded(t, group(two+`instance_types = ["t3.large", "m7i.xlarge"]`), release.Release{}).Cluster[0]
	if got := manifest.Text(node.Body, "status", "allocatable", "cpu"); got != "3920m" {
		t.Errorf("cpu = %s", got)
	}
}

func TestWhatCannotBeDescribedIsUncertain(t *testing.T) {
	const cluster = "resource \"aws_eks_cluster\" \"main\" { name = \"main\" }\n"
	for source, want := range map[string]bool{
		cluster + group(two):                                                         false,
		group(two + "instance_types = var.unknown"):                                  false,
		group("scaling_config { max_size = var.unknown }"):                           true,
		group(two + "labels = var.unknown"):                                          true,
		group(two + "count = var.unknown"):                                           true,
		group(two + `launch_template { id = "lt-1" }`):                               true,
		group(two) + `resource "aws_eks_fargate_profile" "a" {}`:                     true,
		group(two) + `resource "helm_release" "a" { chart = "karpenter" }`:           true,
		cluster + "module \"m\" {\nsource = \"a/b/aws\"\ncluster = \"main\"\n}":      true,
		"resource \"aws_eks_cluster\" \"a\" {\ncompute_config { enabled = true }\n}": true,
	} {
		got := slices.ContainsFunc(surrounded(t, source, release.Release{}).Cluster, func(node manifest.Object) bool {
			return manifest.Text(node.Body, "metadata", "annotations", "scopecheck/uncertain") == "true"
		})
		if got != want {
			t.Errorf("uncertain = %v for:\n%s", got, source)
		}
	}
}

func TestASnapshotOutranksTheGroups(t *testing.T) {
	snapshot := []manifest.Object{{Body: map[string]any{"kind": "Node"}}}
	if got := surrounded(t, group(two), release.Release{Cluster: snapshot}).Cluster; len(got) != 1 {
		t.Errorf("%d nodes, want the snapshot's one", len(got))
	}
}

func TestObjectsThatTerraformMakesComeWithoutTheirData(t *testing.T) {
	rel := surrounded(t, `
resource "kubernetes_secret_v1" "a" {
  metadata { name = "token" }
  data = { key = "hunter2" }
}
resource "terraform_data" "b" {
  provisioner "local-exec" {
    command = <<-EOT
      cat <<EOF | kubectl apply -f -
      {apiVersion: scheduling.k8s.io/v1, kind: PriorityClass, metadata: {name: first}}
      EOF
    EOT
  }
}`, release.Release{})
	var names []string
	for _, object := range rel.Cluster {
		names = append(names, object.Kind()+"/"+object.Name())
		if strings.Contains(compact(object.Body), "hunter2") {
			t.Errorf("%s keeps its data", object.Name())
		}
	}
	if diff := cmp.Diff([]string{"PriorityClass/first", "Secret/token"}, names); diff != "" {
		t.Errorf("objects (-want +got):\n%s", diff)
	}
}
