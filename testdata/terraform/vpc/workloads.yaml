apiVersion: v1
kind: List
items:
- {apiVersion: v1, kind: Pod, metadata: {name: told}, spec: {serviceAccountName: told, containers: [{name: main, image: eks/aws-load-balancer-controller, args: [--aws-vpc-id=vpc-1]}]}}
# expect failure cloud-identity: Pod demo/untold is not told its VPC, and instance metadata is out of a pod's reach on aws_eks_node_group.system, where the hop limit is 1
- {apiVersion: v1, kind: Pod, metadata: {name: untold}, spec: {serviceAccountName: untold, containers: [{name: main, image: eks/aws-load-balancer-controller}]}}
