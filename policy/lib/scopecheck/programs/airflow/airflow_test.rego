package lib.scopecheck.programs.airflow_test

import data.testing

_scheduler := {"image": "apache/airflow:3.0.2", "args": ["bash", "-c", "exec airflow scheduler"]}

_with(text) := object.union(_scheduler, {"files": [{"path": "/opt/airflow/airflow.cfg", "text": text}]})

_file := "[core]\nexecutor = CeleryExecutor,KubernetesExecutor\n\n[other]\nnamespace = no\n\n[kubernetes_executor]\na = [1]\nnamespace = shop\n"

test_reads_the_right_section if {
	testing.needs(_with(_file)) == {"create,delete,list,watch pods in shop", "optional patch pods in shop"}
}

test_variables_win if {
	testing.needs(object.union(_with(_file), {"env": testing.env({"AIRFLOW__CORE__EXECUTOR": "LocalExecutor"})})) == set()
}

test_many_namespaces_without_a_list_are_all if {
	"create,delete,list,watch pods cluster-wide" in testing.needs(_with(concat("", [_file, "multi_namespace_mode = True\n"])))
}

test_a_script_of_its_users_is_another_program if {
	testing.coverage(object.union(_scheduler, {"command": ["/entrypoint"], "args": ["python", "sync.py"]})) == "unknown"
	testing.coverage(object.union(_scheduler, {"command": ["/entrypoint"], "args": ["bash", "-c", "exec airflow db check"]})) == "known"
}

test_an_unseen_executor if testing.needs(_scheduler) == {"unchecked: its executor is not in the input"}
