package lib.scopecheck.programs.csi_resizer_test

import data.testing

_needs(version, args) := testing.needs({"image": concat(":v", ["registry.k8s.io/sig-storage/csi-resizer", version]), "args": args})

_always := {
	"list,watch persistentvolumes cluster-wide",
	"list,watch persistentvolumeclaims cluster-wide",
	"patch persistentvolumes cluster-wide",
	"patch persistentvolumeclaims/status cluster-wide",
	"optional create,patch events cluster-wide",
}

test_defaults if {
	_needs("2.2.0", []) == _always | {"list,watch pods cluster-wide", "optional list,watch volumeattributesclasses.storage.k8s.io cluster-wide"}
}

test_features_off if _needs("2.2.0", ["--handle-volume-inuse-error=false", "--feature-gates=VolumeAttributesClass=false"]) == _always

test_before_the_features if _needs("0.5.0", []) == _always
