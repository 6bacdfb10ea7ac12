package requests_test

import "testing"

func TestApplyFollowsWhatTheScriptKnows(t *testing.T) {
	const (
		apply  = `kubectl create cm a --dry-run=client -o yaml | kubectl apply -f -`
		remove = `kubectl delete cm a --wait=false`
		either = `~get configmaps[a]; get configmaps[a]; patch configmaps[a] unless create; create configmaps unless patch`
	)
	expect(t, inPod(t), [][2]string{
		{apply, `get configmaps[a]; patch configmaps[a]; create configmaps`},
		{apply + `; ` + remove, `get configmaps[a]; create configmaps; delete configmaps[a]`},
		{remove + `; ` + apply, `delete configmaps[a]; get configmaps[a]; create configmaps`},
		{apply + `; ` + remove + ` -n x`, `get configmaps[a]; patch configmaps[a]; create configmaps; delete configmaps[a]@x`},
		{apply + `; ` + apply + `; ` + remove, `get configmaps[a]; patch configmaps[a]; create configmaps; delete configmaps[a]`},
		{`kubectl get cm a -o yaml | kubectl apply -f -`, `get configmaps[a]; get configmaps[a]; patch configmaps[a]`},
		{`kubectl get cm a || ` + apply, either},
		{`if kubectl get cm a; then exit 0; fi; ` + apply, either},
		{`kubectl get cm a || true; ` + apply, `~get configmaps[a]; get configmaps[a]; patch configmaps[a]; create configmaps`},
		{`kubectl get cm a -o yaml > /f; ` + remove + `; kubectl apply -f /f`, `get configmaps[a]; delete configmaps[a]; get configmaps[a]; create configmaps`},
	})
}

func TestRequestsThatACommandsNameHides(t *testing.T) {
	expect(t, inPod(t), [][2]string{
		{`kubectl replace -f /m/a.yaml`, `update secrets[a]@far`},
		{`kubectl replace -f /m/sub/b.yaml`, `update octopi.example.com[b]@cluster; get octopi.example.com[b]@cluster`},
		{`kubectl scale sts/a --replicas=0 --timeout=3s`, `get statefulsets.apps[a]; patch statefulsets/scale.apps[a]; get statefulsets/scale.apps[a]`},
		{`kubectl scale sts/a --replicas=0 --timeout=0s`, `get statefulsets.apps[a]; patch statefulsets/scale.apps[a]`},
		{`kubectl set env deploy/a --from secret/b --prefix P_`, `get secrets[b]; get deployments.apps[a]; patch deployments.apps[a]`},
		{`kubectl delete cm a`, `delete configmaps[a]`},
		{`kubectl delete cm a --cascade=foreground`, `delete configmaps[a]; ~list configmaps[a] when get`},
		{`kubectl create job a --from cj/b`, `get cronjobs.batch[b]; create jobs.batch`},
		{`kubectl describe sts a`, `get statefulsets.apps[a]; list pods`},
		{`kubectl describe ns a`, `get namespaces[a]@cluster; list resourcequotas@a; list limitranges@a`},
		{`kubectl auth can-i get pods --as a --as-group b`, `impersonate users[a]@cluster; impersonate groups[b]@cluster`},
		{`kubectl run a --image b --rm -i`, `create pods; list pods[a]; ~watch pods[a]; get pods/log[a] unless create; ~delete pods[a]`},
	})
}

func TestWhoGrantsMustHold(t *testing.T) {
	const role = `kubectl create role a --verb=get,list --resource=deploy`
	expect(t, inPod(t), [][2]string{
		{role, `create roles.rbac.authorization; get,list deployments.apps@demo unless escalate`},
		{role + ` --dry-run=client`, ``},
		{role + ` --dry-run=client -o yaml | kubectl create -f -`, `create roles.rbac.authorization; get,list deployments.apps@demo unless escalate`},
		{`kubectl create rolebinding a --role r --user u`, `create rolebindings.rbac.authorization; get mailboxes.mail.example.com@demo unless bind`},
		{`kubectl create rolebinding a --clusterrole view`, "create rolebindings.rbac.authorization; ? and it must hold or be allowed to bind `view`, whose rules are not in the input"},
		{`kubectl create role a --verb=$V --resource=po`, `create roles.rbac.authorization; ? and it must hold what a role grants whose rules are only known at run time`},
	})
}
