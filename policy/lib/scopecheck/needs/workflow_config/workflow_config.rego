# METADATA
# description: The ConfigMap that the controller and the server of Argo Workflows both read through the API.
package lib.scopecheck.needs.workflow_config

import data.lib.scopecheck.told

# METADATA
# description: The ConfigMap's name.
name := told.value(["--configmap", "$ARGO_CONFIGMAP"], "workflow-controller-configmap")

# METADATA
# description: One setting, or "". The ConfigMap holds either one document under "config" or a key for each setting.
setting(key) := told.at(_settings, [key], "")

# METADATA
# description: The catalogue row for reading the ConfigMap.
read := {"verbs": ["get"], "on": ["configmaps"], "name": name, "why": "it reads its configuration at start-up"}

# METADATA
# description: The catalogue row for reading the credentials of the workflow archive.
database := {
	"verbs": ["get"], "on": ["secrets"], "names": _database_secrets, "if": _database_secrets != [],
	"why": "its configuration keeps the database's credentials there",
}

_keys[key] := yaml.unmarshal(text) if {
	some key, text in told.config_maps[name]
	yaml.is_valid(text)
}

_settings := object.get(_keys, "config", _keys)

_database_secrets := [secret |
	some engine in ["postgresql", "mysql"]
	some key in ["userNameSecret", "passwordSecret"]
	secret := told.at(setting("persistence"), [engine, key, "name"], "")
	secret != ""
]
