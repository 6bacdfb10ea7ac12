package golang

import (
	"go/types"
	"strings"

	"scopecheck/cmd/internal/derive/condition"
	"scopecheck/cmd/internal/derive/golang/machine"
	"scopecheck/cmd/internal/derive/golang/program"
)

// asPod reads a call where its client asks as the pod's account: it is no fake, and has no credentials of its own.
func (s site) asPod(read func(site) machine.Value) (result machine.Value) {
	client := parentOf(s.Call)
	own := s.ownAccount(client)
	if s.Name() == "CreateOrUpdate" || s.Name() == "CreateOrPatch" {
		own = s.ownAccount(s.Arg(1))
	}
	s.isAdrift = client.Where(func(term machine.Term) bool {
		_, isUnknown := machine.Unboxed(term).(machine.Unknown)
		return isUnknown
	}) != condition.Never
	if own == condition.Never {
		s.ledger.hasStranger = true
	}
	s.Under(own, func() { result = read(s) })
	if result == nil && own == condition.Never && s.Receiver != nil && (s.Name() == "Get" || s.Name() == "List") {
		s.Store(s.ArgFor("obj", "list"), machine.Lost)
	}
	return result
}

// parentOf gives the client, or the config, from which a call makes another.
func parentOf(call machine.Call) machine.Value {
	if call.Receiver != nil || call.Signature == nil {
		return call.Receiver
	}
	for i, arg := range call.Args {
		declared := call.Signature.Params().At(min(i, call.Signature.Params().Len()-1)).Type()
		if _, isPointer := declared.(*types.Pointer); isPointer || types.IsInterface(declared) && program.FullName(declared) != "context.Context" {
			return arg
		}
	}
	return nil
}

// ownAccount gives the condition under which a client or config is that of the pod's account.
func (r *reader) ownAccount(client machine.Value) condition.Cond {
	if client.IsSet() == condition.Never {
		return condition.Always
	}
	own, others := condition.Never, condition.Never
	for _, option := range client {
		if option.Is != nil {
			is := r.isOwn(machine.Unboxed(option.Is))
			own, others = own.Or(option.When.And(is)), others.Or(option.When.And(is.Not()))
		}
	}
	if others == condition.Never {
		return condition.Always
	}
	return own
}

func (r *reader) isOwn(client machine.Term) condition.Cond {
	switch client := client.(type) {
	case *machine.Made:
		if r.accounts[client] == nil {
			r.accounts[client] = r.madeAsOwn(client)
		}
		return r.accounts[client]
	case *machine.Cell:
		if program.FullName(client.Type) != program.ClientGo+"/rest.Config" {
			return condition.Always
		}
		return client.Base().IsSet().And(r.ownAccount(client.Base())).And(isEmpty(machine.Of(client).At("Impersonate", "UserName")).AtBest())
	default:
		return condition.Always
	}
}

func (r *reader) madeAsOwn(made *machine.Made) condition.Cond {
	path, name := made.Package(), made.Name()
	switch {
	case strings.HasSuffix(path, "/fake") || name == "AnonymousClientConfig":
		return condition.Never
	case path != program.ClientGo+"/tools/clientcmd" || made.Receiver != nil:
		return r.ownAccount(parentOf(made.Call))
	case name == "BuildConfigFromFlags":
		return isEmpty(made.Arg(1))
	case strings.Contains(name, "Deferred"):
		return isEmpty(made.Arg(0).At("ExplicitPath")).AtBest()
	case strings.Contains(name, "LoadingRules"):
		return condition.Always
	default:
		return condition.Never
	}
}

// isEmpty gives the condition under which some text is empty.
func isEmpty(text machine.Value) condition.Cond {
	unknown := text.Where(func(term machine.Term) bool {
		_, isTold := term.(machine.Told)
		_, isConstant := machine.Text(term)
		return !isTold && !isConstant
	})
	return text.Where(func(term machine.Term) bool { return term == nil }).Or(unknown.And(condition.IfConfigured.Cond()))
}
