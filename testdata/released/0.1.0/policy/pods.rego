package team.pods

import data.scopecheck

warn contains {"msg": sprintf("%s reads pods and has %d needs", [workload.id, count(workload.needs)]), "object": workload.id} if {
	some workload in scopecheck.workloads
	workload.name == "web"
	permission := {"apiGroups": [""], "resources": ["pods"], "verbs": ["get"]}
	scopecheck.can(workload, permission)
	scopecheck.decision(workload, permission) == "allowed"
	scopecheck.cannot(workload, object.union(permission, {"scope": "cluster"}))
	workload.id in {each.id | some each in scopecheck.objects}
}
