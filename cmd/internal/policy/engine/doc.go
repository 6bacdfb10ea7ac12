// Package engine evaluates the policy with embedded OPA.
//
// In a search, the engine carries each rule's and function's result over to the next evaluation, for as long as the
// results that it was computed from stay the same. OPA's rule index is off there, since it would hide what a rule
// reads. The engine cannot see an undefined result, so a hot function that is mostly undefined is best wrapped in a
// comprehension.
package engine
