# Every input here is compared with what OpenTofu plans for it.
variable "teams" {
  type = map(object({
    size  = optional(number, 1)
    ports = optional(set(string), ["80"])
    owner = optional(object({ name = optional(string, "nobody") }), {})
  }))
}

variable "fallback" {
  type     = string
  default  = "used"
  nullable = false
}

locals {
  words = ["b", "", "a", "b"]
  table = { b = 2, a = 1 }
}

module "team" {
  source   = "./part"
  for_each = var.teams
  name     = each.key
  size     = each.value.size
}

resource "terraform_data" "variables" {
  input = [var.teams, var.fallback, [for team in module.team : team.members]]
}

resource "terraform_data" "text" {
  input = [
    replace("a.b", ".", "-"), replace("a1b22", "/[0-9]+/", "#"), length("né"), substr("abcdef", 1, 3), title("a b"),
    trim("-a-", "-"), trimprefix("ab", "a"), trimsuffix("ab", "b"), chomp("a\n"), indent(2, "a\nb"), strrev("ab"),
    startswith("ab", "a"), endswith("ab", "a"), strcontains("abc", "b"), lower("A"), format("%03d-%s", 7, "x"),
    formatlist("%s!", local.words), regex("(\\d+)", "a12"), regexall("a", "aba"), base64decode(base64encode("é")),
    basename("a/b.txt"), dirname("a/b.txt"), jsonencode({ a = "<b>" }), yamldecode("a: [1, x]"), csvdecode("a,b\n1,2"),
    <<-EOT
      %{for word in compact(local.words)~}
      - ${word} $${HOME}
      %{endfor~}
    EOT
  ]
}

resource "terraform_data" "collections" {
  input = [
    distinct(local.words), sort(local.words), toset(local.words), index(local.words, "a"), slice(local.words, 1, 3),
    chunklist(local.words, 3), element(local.words, 5), coalescelist([], ["x"]), coalesce("", null, "x"), one([]), one(["x"]),
    lookup(local.table, "a"), lookup(local.table, "z", null), length(local.table), zipmap(["k"], [1]), merge(local.table, null, { a = 3 }),
    setunion(["a"], ["b"]), setsubtract(["a", "b"], ["a"]), setintersection(["a", "b"], ["b"]), setproduct(["a"], ["b", "c"]),
    alltrue([]), alltrue([true, false]), anytrue([false, true]), anytrue([]), range(1, 6, 2), tomap({ a = "b" }), tolist(["a"]),
    { for word in local.words : word => 1... }, try(local.table.z, "none"), can(local.words[9]),
  ]
}

resource "terraform_data" "numbers" {
  input = [sum([1, 2]), min(2, 1), max([1, 2]...), abs(-1), ceil(1.2), floor(1.8), pow(2, 3), signum(-4), parseint("ff", 16), 7 % 4, tonumber("3"), tostring(3), tobool("true")]
}
