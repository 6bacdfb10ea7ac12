// Package terraform gathers what a Terraform configuration or plan says about an EKS cluster:
// its nodes, its add-ons, and the IAM roles of its workloads. The policy judges these facts.
//
// # Unknown values
//
// A variable without a value, an attribute that only an apply gives, and the result of a function such as `timestamp`
// or `cidrsubnet` are unknown. So is everything marked sensitive, which therefore never reaches a report. The rest of a
// string or a policy stays known: `"arn:aws:sqs:${var.region}:…"` is still an ARN, and `aws_iam_role.app.arn` still
// leads to that role. A finding prints the gap as `<unknown>`. An unknown never causes a failure. A resource whose
// `count` is unknown has the address `NAME[*]`.
//
// # What the other inputs see
//
// The resources become a description of the cluster:
//
//   - `aws_eks_node_group`: its maximum number of Nodes, with labels, taints, and the CPU and memory of its largest
//     instance type
//   - Auto Mode, Fargate, an Auto Scaling group, Karpenter installed by Terraform, unknown labels or sizes: nodes that
//     might fit any pod, so that `unschedulable` never fails
//   - the cluster's version, add-ons and Auto Mode: the APIs that it serves
//   - roles and bindings from the Kubernetes provider: grants
//   - Secrets, ConfigMaps, accounts and classes from the Kubernetes provider, or from a script's `kubectl apply`:
//     objects that pods may refer to
package terraform
