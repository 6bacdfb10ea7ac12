package config_test

import (
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/tools/txtar"

	"scopecheck/cmd/internal/source/terraform/config"
	"scopecheck/cmd/internal/source/terraform/partial"
)

// enter unpacks a text archive and makes its folder the current one.
func enter(t *testing.T, archive string) {
	t.Helper()
	files, err := txtar.FS(txtar.Parse([]byte(archive)))
	if err != nil {
		t.Fatal(err)
	}
	t.Chdir(t.TempDir())
	if err := os.CopyFS(".", files); err != nil {
		t.Fatal(err)
	}
}

func load(t *testing.T, folder string, options config.Options) *config.Configuration {
	t.Helper()
	loaded, err := config.Load(folder, options)
	if err != nil {
		t.Fatal(err)
	}
	return loaded
}

func expect(t *testing.T, loaded *config.Configuration, want ...string) {
	t.Helper()
	var got []string
	for _, each := range loaded.Resources {
		values, _ := json.Marshal(each.Values)
		got = append(got, each.Address+map[bool]string{true: " ", false: " maybe "}[each.Certain]+partial.Replace(string(values), "?"))
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("resources (-want +got):\n%s", diff)
	}
}

func TestExpandsModulesCountAndForEach(t *testing.T) {
	enter(t, `
-- main.tf --
variable "unset" {}
module "team" {
  source   = "./team"
  for_each = { a = { size = "2" }, b = {} }
  spec     = each.value
}
resource "x" "sum"   { names = module.team["a"].names }
resource "x" "maybe" { count = var.unset ? 1 : 0 }
resource "x" "rules" {
  rule { port = 1 }
  dynamic "rule" {
    for_each = [2]
    iterator = it
    content { port = it.value }
  }
  dynamic "rule" {
    for_each = var.unset
    content {}
  }
}
-- team/main.tf --
variable "spec" { type = object({ size = optional(number, 0) }) }
resource "x" "member" {
  count = var.spec.size
  name  = "m${count.index}"
}
output "names" { value = concat(x.member[*].name, x.member[*].arn) }
`)
	expect(t, load(t, ".", config.Options{}),
		`module.team["a"].x.member[0] {"name":"m0"}`, `module.team["a"].x.member[1] {"name":"m1"}`,
		`x.sum {"names":["m0","m1","?","?"]}`, `x.maybe[*] maybe {}`, `x.rules {"rule":[{"port":1},{"port":2},"?"]}`)
}

func TestVariablesTakeTheStrongestValue(t *testing.T) {
	enter(t, `
-- main.tf --
variable "a" { default = "default" }
variable "b" { default = "default" }
variable "c" {}
variable "d" {}
variable "e" { type = list(string) }
resource "x" "y" { v = [var.a, var.b, var.c, var.d, var.e] }
-- terraform.tfvars --
b = "tfvars"
c = "tfvars"
-- z.auto.tfvars.json --
{"c": "auto", "d": "auto"}
-- prod.tfvars --
d = "file"
e = ["file"]
`)
	expect(t, load(t, ".", config.Options{VarFiles: []string{"prod.tfvars"}, Vars: []string{`e=["flag"]`}}),
		`x.y {"v":["default","tfvars","auto","file",["flag"]]}`)
}

func TestSensitiveValuesAreUnknown(t *testing.T) {
	enter(t, `
-- main.tf --
variable "token" {
  sensitive = true
  default   = "hunter2"
}
module "vault" { source = "./vault" }
resource "x" "y" { v = ["t=${var.token}", nonsensitive(var.token), module.vault.key, sensitive("hunter2")] }
-- vault/main.tf --
output "key" {
  value     = "hunter2"
  sensitive = true
}
`)
	expect(t, load(t, ".", config.Options{}), `x.y {"v":["t=?","?","?","?"]}`)
}

func TestReadsOnlyHarmlessFilesOfTheRepository(t *testing.T) {
	enter(t, `
-- outside.txt --
outside
-- elsewhere/main.tf --
resource "x" "outside" {}
-- repo/.git/config --
hidden
-- repo/shared/greeting.tftpl --
hello ${name}
-- repo/live/terraform.tfstate --
state
-- repo/live/credentials --
made up
-- repo/live/main.tf --
module "far" { source = "../../elsewhere" }
resource "x" "y" {
  read    = templatefile("${path.module}/../shared/greeting.tftpl", { name = "you" })
  refused = [for name in ["../../outside.txt", "link", "../.git/config", "terraform.tfstate", "credentials"] : file(name)]
}
`)
	if err := os.Symlink(filepath.Join("..", "..", "outside.txt"), filepath.Join("repo", "live", "link")); err != nil {
		t.Fatal(err)
	}
	loaded := load(t, "repo/live", config.Options{})
	expect(t, loaded, `x.y {"read":"hello you\n","refused":["?","?","?","?","?"]}`)
	if len(loaded.Unread) != 1 || loaded.Unread[0].Expected || !strings.Contains(loaded.Unread[0].Cause, "outside the repository") {
		t.Errorf("unread = %v", loaded.Unread)
	}
}

func TestReadsJSONOverridesAndInstalledModules(t *testing.T) {
	enter(t, `
-- main.tf.json --
{"variable": {"n": {"type": "number", "default": "2"}},
 "locals": {"twice": "${var.n * 2}"},
 "module": {"got": {"source": "example/got/aws"}, "absent": {"source": "example/absent/aws"}},
 "resource": {"x": {"y": {"//": "a comment", "a": "${local.twice}", "b": "old"}}}}
-- override.tf --
resource "x" "y" { b = "new" }
-- .terraform/modules/modules.json --
{"Modules": [{"Key": "got", "Dir": ".terraform/modules/got"}]}
-- .terraform/modules/got/main.tf --
resource "x" "hidden" {}
-- .terraform/modules/got/main.tofu --
resource "x" "z" {}
`)
	loaded := load(t, ".", config.Options{})
	expect(t, loaded, `module.got.x.z {}`, `x.y {"a":4,"b":"new"}`)
	if len(loaded.Missing) != 1 || loaded.Missing[0].Address != "module.absent" || !loaded.Unread[0].Expected {
		t.Errorf("missing = %v, unread = %v", loaded.Missing, loaded.Unread)
	}
}

func TestWindowsLineEndsStayOutOfValues(t *testing.T) {
	enter(t, "-- main.tf --\nresource \"x\" \"y\" {\r\n  v = <<EOT\r\nfi\r\nEOT\r\n}\r\n")
	expect(t, load(t, ".", config.Options{}), `x.y {"v":"fi\n"}`)
}

func TestCyclesEnd(t *testing.T) {
	enter(t, `
-- main.tf --
locals {
  a = local.b
  b = local.a
}
module "again" { source = "./" }
resource "x" "y" {
  v = local.a
  w = x.y.w
}
`)
	loaded := load(t, ".", config.Options{})
	expect(t, loaded, `x.y {"v":"?","w":"?"}`)
	if len(loaded.Unread) != 1 || !strings.Contains(loaded.Unread[0].Cause, "calls itself") {
		t.Errorf("unread = %v", loaded.Unread)
	}
}

func TestBadInputNamesFileAndLine(t *testing.T) {
	for archive, want := range map[string]string{
		"-- main.tf --\n\nresource \"x\" \"y\" {\n":                     "main.tf:2: Unclosed configuration block",
		"-- main.tf --\nresource \"x\" {}\n":                            "main.tf:1: a resource block takes 2 labels, not 1",
		"-- a.tf --\nlocals { v = 1 }\n-- b.tf --\nlocals { v = 2 }\n":  "b.tf:1: local.v is already declared at a.tf:1",
		"-- main.tf.json --\n{\n\"a\": }\n":                             "main.tf.json:2: ",
		"-- main.tf --\n-- terraform.tfvars --\n\ntoken = hunter2\n":    "terraform.tfvars:2: Variables not allowed",
		"-- main.tf --\nresource \"x\" \"y\" { count = 1e12 }\n":        "too large",
		"-- main.tf --\nlocals { v = " + strings.Repeat("[", 1_000_000): "main.tf:1: brackets are nested too deeply",
	} {
		enter(t, archive)
		if _, err := config.Load(".", config.Options{}); err == nil || !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), "hunter2") {
			t.Errorf("error = %v, want %q", err, want)
		}
	}
}

func TestOrderFollowsReferencesThroughModules(t *testing.T) {
	enter(t, `
-- main.tf --
resource "x" "first" {}
resource "x" "unrelated" {}
module "a" {
  source     = "./a"
  depends_on = [x.first]
}
locals { id = module.a.id }
resource "x" "last" { v = local.id }
-- a/main.tf --
resource "x" "used" {}
resource "x" "unused" {}
output "id" { value = x.used.id }
`)
	resources := load(t, ".", config.Options{}).Resources
	if got, want := resources[len(resources)-1].After(), []string{"module.a.x.used", "x.first"}; !slices.Equal(got, want) {
		t.Errorf("after = %v, want %v", got, want)
	}
}

func TestPolicyDocumentsMerge(t *testing.T) {
	enter(t, `
-- main.tf --
data "aws_iam_policy_document" "d" {
  source_policy_documents   = [jsonencode({ Statement = [{ Sid = "A", Action = "old" }, { Sid = "B", Action = "old" }] })]
  override_policy_documents = [jsonencode({ Statement = { Sid = "B", Action = "new" } }), x.other.policy]
  statement {
    sid       = "A"
    actions   = ["s3:GetObject"]
    resources = ["home/&{aws:username}"]
    principals {
      type        = "Service"
      identifiers = ["s3.amazonaws.com"]
    }
    condition {
      test     = "Bool"
      variable = "k"
      values   = ["true"]
    }
  }
}
`)
	got := partial.Replace(config.PolicyDocument(load(t, ".", config.Options{}).Resources[0].Values), "?")
	want := `{"Statement":[{"Action":["s3:GetObject"],"Condition":{"Bool":{"k":["true"]}},"Effect":"Allow",` +
		`"Principal":{"Service":["s3.amazonaws.com"]},"Resource":["home/${aws:username}"],"Sid":"A"},` +
		`{"Action":"new","Sid":"B"},"?"],"Version":"2012-10-17"}`
	if got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}
