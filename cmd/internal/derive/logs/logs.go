// Package logs finds the API server's refusals in what a pod has logged.
package logs

import (
	"bytes"
	"io"
	"regexp"
	"strings"

	"scopecheck/cmd/internal/derive/evidence"
)

// Refusal is a request that the authorizer refused.
type Refusal struct {
	evidence.Request
	// AbsentRoles are the roles that, by the message, the account's bindings name and the cluster lacks.
	AbsentRoles []string
}

// Read streams a log, and hands each refusal of a ServiceAccount to use. The evidence holds only notes.
func Read(log io.Reader, file string, use func(Refusal)) (evidence.Evidence, error) {
	s := scanner{use: use, noted: map[string]bool{}}
	var err error
	s.Unread, err = evidence.EachLine(log, file, s.scan)
	if s.pending != (evidence.Position{}) {
		s.unresolved(s.pending, unsaid)
	}
	return s.Evidence, err
}

const (
	mostNotes = 50
	// bodyDistance is how many lines a Python ApiException may take from its status to its body.
	bodyDistance = 5
	unsaid       = "a refusal that does not say which request it concerns"
)

type scanner struct {
	evidence.Evidence
	use   func(Refusal)
	noted map[string]bool
	// escalation is the refusal whose rules the next lines may list.
	escalation *Refusal
	// pending is a 403 whose message has not come yet.
	pending evidence.Position
}

var (
	// A message may have been put into JSON, klog or a Python repr any number of times.
	escapedQuote = regexp.MustCompile(`\\+(?:"|u0022|x22)|&quot;|&#34;`)
	// A kubectl of 1.24 or older says no more than "unknown (get pods)" of a refused watch.
	bareRefusal  = regexp.MustCompile(`\(403\)|403 Forbidden|Reason: Forbidden|\(Forbidden\)|: unknown \((?:get|post|put|patch|delete) [a-z]`)
	otherRefusal = regexp.MustCompile(`is forbidden: ([^"\\\n:]{1,60})`)
	cues         = [][]byte{[]byte("orbidden"), []byte(" cannot "), []byte("(403)"), []byte("unknown ("), []byte(" to grant ")}
)

func (s *scanner) scan(at evidence.Position, line []byte) {
	if s.pending != (evidence.Position{}) && at.Line > s.pending.Line+bodyDistance {
		s.unresolved(s.pending, unsaid)
		s.pending = evidence.Position{}
	}
	if s.escalation == nil && !hasCue(line) {
		return
	}
	text := escapedQuote.ReplaceAllString(string(line), `"`)
	escalates, refuses := s.scanEscalation(at, text), s.scanRefusals(at, text)
	if escalates || refuses {
		s.pending = evidence.Position{}
	} else if other := otherRefusal.FindStringSubmatch(text); other != nil {
		s.pending = evidence.Position{}
		s.noteOther(at, strings.TrimSpace(other[1]))
	} else if s.pending == (evidence.Position{}) && bareRefusal.MatchString(text) {
		s.pending = at
	}
}

func hasCue(line []byte) bool {
	for _, cue := range cues {
		if bytes.Contains(line, cue) {
			return true
		}
	}
	return false
}

func (s *scanner) noteOther(at evidence.Position, cause string) {
	if strings.HasPrefix(strings.ToLower(cause), "user") {
		s.unresolved(at, "a refusal that is cut short, or in a wording that is not known")
	} else if s.isNew(cause) {
		s.Remarkf(at, "a refusal that is not about RBAC: %s", cause)
	}
}

func (s *scanner) unresolved(at evidence.Position, text string) {
	if s.isNew(text) {
		s.Unresolvedf(at, "%s", text)
	}
}

func (s *scanner) isNew(note string) bool {
	if s.noted[note] || len(s.noted) == mostNotes {
		return false
	}
	s.noted[note] = true
	return true
}

// accountOf gives the account of a user, and remarks on any other user.
func (s *scanner) accountOf(at evidence.Position, user string) (string, bool) {
	account, isAccount := evidence.AccountOf(user)
	if !isAccount && s.isNew(user) {
		s.Remarkf(at, "the refused user %q is no ServiceAccount", user)
	}
	return account, isAccount
}
