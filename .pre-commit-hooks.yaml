- id: scopecheck
  name: scopecheck
  description: Check that workloads get the permissions they need. Name the charts or folders in args.
  language: golang
  entry: scopecheck check
  args: [.]
  # A verdict needs a whole release, not just the files that changed.
  pass_filenames: false
  files: (\.(ya?ml|json|tpl|tgz|tf|tfvars|rego|sh|go|py)|\.helmignore|go\.mod)$
