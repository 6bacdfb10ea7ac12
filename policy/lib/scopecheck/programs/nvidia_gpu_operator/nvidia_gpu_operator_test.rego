package lib.scopecheck.programs.nvidia_gpu_operator_test

import data.testing

_needs(version) := testing.needs({"image": concat(":v", ["nvcr.io/nvidia/gpu-operator", version]), "command": ["gpu-operator"]})

test_version_26_7_has_another_kind if _needs("26.7.0") - _needs("26.3.0") == {"list,watch gpuclusters.nvidia.com cluster-wide"}
