// Package diag is the vocabulary of an answer: findings, assumptions and verdicts. It does no I/O.
package diag

import (
	"fmt"
	"strings"
)

// Severity says how much a finding matters. The zero value is a rule that is off.
type Severity int

// The severities, from the mildest.
const (
	Off Severity = iota
	Note
	Warning
	Error
)

func (s Severity) String() string { return [...]string{"off", "note", "warning", "error"}[s] }

// MarshalText formats the severity as reports do.
func (s Severity) MarshalText() ([]byte, error) { return []byte(s.String()), nil }

// UnmarshalText reads what MarshalText writes.
func (s *Severity) UnmarshalText(text []byte) error { return parse(s, text, Error) }

func parse[T interface {
	~int
	fmt.Stringer
}](into *T, text []byte, last T) error {
	for *into = 0; *into <= last; *into++ {
		if (*into).String() == string(text) {
			return nil
		}
	}
	*into = 0
	return fmt.Errorf("%q is no %T", text, last)
}

// Verdict is the answer for one object. An object's verdict is the greatest of its findings'.
type Verdict int

const (
	// Valid means no error was found and no placement was judged.
	Valid Verdict = iota
	// Runs means the workload would be admitted and placed now.
	Runs
	// Waits means it would start once others finish, a pool grows, a node returns or a queue resumes.
	Waits
	// Unknown means something that is not modelled decides.
	Unknown
	// Never means it is accepted, but would not start even if every other workload finished.
	Never
	// Invalid means the object, or its pods, would be refused.
	Invalid
)

func (v Verdict) String() string {
	return [...]string{"valid", "runs", "waits", "unknown", "never", "invalid"}[v]
}

// MarshalText formats the verdict as reports do.
func (v Verdict) MarshalText() ([]byte, error) { return []byte(v.String()), nil }

// UnmarshalText reads what MarshalText writes.
func (v *Verdict) UnmarshalText(text []byte) error { return parse(v, text, Invalid) }

// Blocks reports whether someone must change the workload or the cluster.
func (v Verdict) Blocks() bool { return v >= Never }

// Finding is one thing to tell the author of an object.
type Finding struct {
	Rule     string
	Severity Severity
	// Verdict is the least verdict that this finding gives its object.
	Verdict Verdict
	// RestsOn is what the finding takes as settled, besides the premises of its Verdict.
	RestsOn Premise
	// HoldsWithout, if set, reports whether the finding is still true when some of its premises are not.
	// It is for proofs that are costly to take apart, and the engine asks only when one of those is in doubt.
	HoldsWithout func(Premise) bool `json:"-"`
	// RaisedByPolicy is set on an error that only the policy makes one.
	RaisedByPolicy bool
	// Preempts is set where the message names the workloads that a start would evict.
	Preempts bool
	// Path is written as Kubernetes formats field paths. It is empty for the whole object.
	Path string
	// Span is where Path is in the source. It is zero for an object that came from no file.
	Span Span
	// Message stands alone: lower case, with the numbers, and no final stop.
	Message string
	// Notes are the evidence, a line each.
	Notes []string
	// Help is the one thing to do.
	Help string
	// Settle is what would end the doubt, where the finding leaves the verdict unknown.
	Settle string
	// Unchecked is set on a note that only lists what was not checked. A report can join those of a whole run.
	Unchecked *Unchecked
	// Fix is the repair, where exactly one is right.
	Fix []Edit
}

// NotCertain begins the note that says why a finding is no proof.
const NotCertain = "this is not certain: "

// Unchecked names the things that were not checked for one reason.
type Unchecked struct {
	Because string
	Names   []string
}

func (u *Unchecked) String() string {
	return "not checked, because " + u.Because + ": " + strings.Join(u.Names, ", ")
}

// Span is a stretch of one source line. Lines and columns count from 1, columns in characters.
type Span struct {
	Line, Column int
	Length       int
}

// Edit is one step of a repair.
type Edit struct {
	// Path is the field to change. Missing parents are made, and the index after a list's last appends.
	Path string
	// JSON is the field's new value. When it is empty, the field is removed.
	JSON string
}

// Notef adds a line of evidence.
func (f *Finding) Notef(format string, args ...any) *Finding {
	f.Notes = append(f.Notes, fmt.Sprintf(format, args...))
	return f
}

// Helpf says what to do.
func (f *Finding) Helpf(format string, args ...any) *Finding {
	f.Help = fmt.Sprintf(format, args...)
	return f
}

// Suggest sets the help to "did you mean" when one of the candidates is close to what was written.
func (f *Finding) Suggest(written string, candidates []string) *Finding {
	if near, ok := Nearest(written, candidates); ok {
		f.Helpf("did you mean %q?", near)
	}
	return f
}

// SuggestCreating sets the help for a missing object that the user can add.
func (f *Finding) SuggestCreating() *Finding {
	return f.Helpf("create it, or check its manifest together with this file")
}

// SuggestExisting sets the help for a missing object: the name that may be meant, or else those that exist.
func (f *Finding) SuggestExisting(written string, names []string) *Finding {
	if len(names) == 0 {
		return f.SuggestCreating()
	}
	return f.Helpf("use one that exists: %s", Choice(names)).Suggest(written, names)
}

// Resting adds premises on which this finding rests, where not all findings of its rule do.
func (f *Finding) Resting(on Premise) *Finding {
	f.RestsOn |= on
	return f
}

// Premises returns all that the finding rests on.
func (f *Finding) Premises() Premise { return f.RestsOn | f.Verdict.Premises() }

// Repair attaches the edits that put the finding right.
func (f *Finding) Repair(edits ...Edit) *Finding {
	f.Fix = edits
	return f
}

// Below reports whether a field path is parent, or lies within it.
func Below(path, parent string) bool {
	rest, ok := strings.CutPrefix(path, parent)
	return ok && (rest == "" || rest[0] == '.' || rest[0] == '[')
}

// Advice returns Help and Settle as one text, for a format that has one field for both.
func (f *Finding) Advice() string {
	if f.Help == "" || f.Settle == "" {
		return f.Help + f.Settle
	}
	return f.Help + "; " + f.Settle
}

// Summary formats the message, the advice and the rule as one line of printable text.
func (f *Finding) Summary() string {
	text := f.Message
	if advice := f.Advice(); advice != "" {
		text += "; " + advice
	}
	return Printable(text) + " [" + f.Rule + "]"
}

// Line is Summary after the path, for where there is no source to show: "path: message; help [rule]".
func (f *Finding) Line() string {
	if f.Path == "" {
		return f.Summary()
	}
	return Printable(f.Path) + ": " + f.Summary()
}
