package lib.scopecheck.programs.redis_operator_test

import data.testing

test_its_lock_stays_at_home if {
	testing.changes({"image": "quay.io/opstree/redis-operator:v0.26.0", "env": testing.env({"WATCH_NAMESPACE": "shop"})}, {"args": ["--leader-elect"]}) == {
		"+ create leases.coordination.k8s.io in demo",
		"+ get,update leases.coordination.k8s.io named 6cab913b.redis.opstreelabs.in in demo",
	}
}
