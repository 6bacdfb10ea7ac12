# The settings of scopecheck.
version: 1
[[- with .Unreadable]]

# These could not be checked, which fails the job. Give a chart the values that it requires:
# charts:
[[- range .]]
#   - {path: [[quote .]], values: {}}
[[- end]]
# or leave it out:
# exclude:
[[- range .]]
#   - [[quote .]]
[[- end]]
[[- end]]
[[- with .Unknown]]

# These workloads have roles, but what they need is unknown. To have that checked, list it as rules of a role:
# needs:
[[- range .]]
#   - workload: [[quote .]]
#     permissions: []
[[- end]]
[[- end]]

# To accept a finding for good:
# waivers:
#   - {rule: missing-permission, object: "Deployment/*-web", reason: it runs without that feature}
