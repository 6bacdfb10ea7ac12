package lib.scopecheck.needs.catalogue_test

import data.lib.scopecheck.programs
import data.testing

_widget := {"widget": {
	"program": {"name": "widget", "images": ["acme/widget"], "read": ["1.0.0", "2.1.0"]},
	"needs": [
		{"verbs": ["get"], "on": ["pods"]},
		{"verbs": ["get"], "on": ["secrets"], "since": "2.0.0"},
		{"verbs": ["get"], "on": ["services"], "before": "2.0.0"},
	],
}}

_needs(container) := found if {
	found := testing.needs(container) with programs as _widget
}

test_a_known_version_chooses_the_rows if {
	_needs({"image": "mirror.example:5000/hub/acme/widget:v1.9.3-alpine"}) == {"get pods in demo", "get services in demo"}
	_needs({"image": "acme/widget:2.1.9@sha256:00"}) == {"get pods in demo", "get secrets in demo"}
}

test_an_unknown_version_requires_only_what_every_version_needs if {
	every image in ["acme/widget", "acme/widget:latest", "acme/widget@sha256:00", "acme/widget:2.2.0", "acme/widget:v0.0.0", "acme/widget:0.0.0-dev"] {
		_needs({"image": image}) == {"get pods in demo", "optional get secrets in demo"}
	}
}

test_a_version_older_than_any_read_requires_nothing if {
	_needs({"image": "acme/widget:0.9"}) == {"optional get pods in demo", "optional get services in demo"}
}

test_another_image_or_a_chore_does_not_match if {
	_needs({"image": "notacme/widget:2.0.0"}) == set()
	_needs({"image": "acme/widget:2.0.0", "command": ["sh", "-c", "cp /a /b"]}) == set()
}

# One undefined cell leaves a whole table undefined.
test_every_entry_reads_a_bare_container if {
	bare := {"namespace": "demo", "command": "", "words": ["a"], "flags": {}, "env": {}, "files": [], "config_maps": {}, "objects": {}}
	read := {key | some key, entry in programs; entry.needs} with input as bare

	{key | some key, entry in programs; entry.program} == read
}
