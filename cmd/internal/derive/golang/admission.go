package golang

import (
	"strings"

	"scopecheck/cmd/internal/derive/condition"
	"scopecheck/cmd/internal/derive/evidence"
	"scopecheck/cmd/internal/derive/golang/machine"
)

// readOwner records what the admission plugin OwnerReferencesPermissionEnforcement, which OpenShift has on, asks of a
// program that makes an object block the deletion of its owner.
func (s site) readOwner(owners []object) {
	for _, owner := range owners {
		s.Under(owner.when, func() {
			s.optionally(ownerReference).add(request{verbs: "update", resource: owner.resource, subresource: "finalizers", namespaces: machine.Lost, names: machine.Lost})
		})
	}
}

// readContent records what the API server asks of a program because of what it writes.
func (s site) readContent(written request, content machine.Value) {
	if written.subresource != "" {
		return
	}
	references := s.Elements(content.At("ObjectMeta", "OwnerReferences"))
	for _, option := range references {
		reference := machine.Of(option.Is)
		if _, isOwnMaking := option.Is.(*machine.Struct); !isOwnMaking {
			continue
		}
		blocks, _ := s.Decide(reference.At("BlockOwnerDeletion").Load())
		s.Under(option.When.And(reference.At("BlockOwnerDeletion").IsSet()).And(blocks), func() {
			s.readOwner(s.objectsNamed(reference.At("APIVersion"), reference.At("Kind")))
		})
		if written.verbs == "update" && isFetched(content) {
			written.verbs = "delete"
			s.Under(option.When, func() { s.optionally(ownerReference).add(written) })
		}
	}
	if written.resource.group == rbacGroup && strings.HasSuffix(written.resource.plural, "roles") {
		s.readRules(content.At("Rules"), written.namespaces, written.resource.plural == "clusterroles")
	}
}

// isFetched reports whether an object came from the API server, so that owners which the program gave it are a change.
func isFetched(object machine.Value) bool {
	return object.Where(func(term machine.Term) bool {
		cell, isCell := machine.Unboxed(term).(*machine.Cell)
		return isCell && cell.Base().IsSet() != condition.Never
	}) != condition.Never
}

const rbacGroup = "rbac.authorization.k8s.io"

// readRules records that a program must hold what it puts in a role.
func (s site) readRules(rules, namespace machine.Value, isClusterWide bool) {
	s = s.optionally("it grants this in a role")
	s.role = evidence.Granted
	if isClusterWide {
		namespace = nil
	}
	for _, option := range s.Elements(rules) {
		rule := machine.Of(option.Is)
		held := request{verbs: strings.Join(s.constants(rule.At("Verbs")), " "), namespaces: namespace, isForOne: true}
		if len(s.Entries(rule.At("ResourceNames"))) > 0 {
			held.names = machine.Lost
		}
		for _, held.resource.group = range s.constants(rule.At("APIGroups")) {
			for _, spelling := range s.constants(rule.At("Resources")) {
				held.resource.plural, held.subresource, _ = strings.Cut(spelling, "/")
				s.Under(option.When, func() { s.add(held) })
			}
		}
	}
}

// constants gives the known strings in a list.
func (r *reader) constants(list machine.Value) (texts []string) {
	for _, option := range r.Elements(list) {
		if text, isConstant := machine.Text(option.Is); isConstant {
			texts = append(texts, text)
		}
	}
	return texts
}
