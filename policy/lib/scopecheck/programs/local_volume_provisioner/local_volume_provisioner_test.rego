package lib.scopecheck.programs.local_volume_provisioner_test

import data.testing

_needs(text) := testing.needs({
	"image": "registry.k8s.io/sig-storage/local-volume-provisioner:v2.9.0",
	"files": [{"path": "/etc/provisioner/config/useJobForCleaning", "text": text}],
})

test_a_file_has_it_clean_with_jobs if _needs("yes\n") - _needs("false") == {"create,delete,list,watch jobs.batch in default"}
