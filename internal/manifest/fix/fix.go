// Package fix carries out the repairs of findings in the text that the author wrote, and changes no other byte.
package fix

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/willrun/willrun/internal/diag"
	"github.com/willrun/willrun/internal/manifest"
	"github.com/willrun/willrun/internal/manifest/yamldoc"
)

// CheckFunc returns an object's findings. It is also called on the object as it would be after repairs.
type CheckFunc func(*manifest.Object) []diag.Finding

// Result is a chunk of a file after its repairs.
type Result struct {
	Text []byte
	// Fixed are the findings that were repaired.
	Fixed []diag.Finding
	// Skipped have a repair that could not be made safely.
	Skipped []Skipped
	// Errors counts the errors that remain.
	Errors int

	// These are the old and the new text with sensitive values hidden. They are set where something was repaired.
	redactedBefore, redactedAfter []byte
}

// Skipped is a finding whose repair is left to the author, and why.
type Skipped struct {
	diag.Finding
	Reason error
}

// The reasons to skip a repair.
var (
	errAddsError = errors.New("the repair would add an error")
	errShared    = errors.New("a YAML anchor shares the value with another field")
	errLayout    = errors.New("the repair cannot be written here without changing other text")
	errUntried   = errors.New("other repairs before it had to be skipped")
	errEndless   = errors.New("the document's repairs keep calling for more")
)

const (
	// One repair can reveal another, or have to wait for another, but not forever.
	maxRounds = 10
	// maxTrials bounds the search, in one round, for the repairs that are safe.
	maxTrials = 100
)

// state is one version of a chunk, with what a check finds in it.
type state struct {
	document
	// object is any one of the chunk's.
	object  *manifest.Object
	repairs []*repair
	errors  map[errorKey]diag.Verdict
	// invalid are the objects that were not checked against the cluster.
	invalid map[int]bool
}

type errorKey struct {
	object     int
	rule, path string
}

type repair struct {
	finding diag.Finding
	// edits have paths from the chunk's root.
	edits []diag.Edit
	// failure is why the repair failed when it was tried alone.
	failure error
}

type fixer struct {
	file  string
	at    yamldoc.Chunk
	check CheckFunc
}

// repair goes on until nothing more can be repaired, so that a second run changes nothing.
func (f *fixer) repair(first *state) Result {
	current := first
	var fixed []diag.Finding
	for range maxRounds {
		next, made := f.round(current)
		if len(made) == 0 {
			result := Result{Text: current.text, Fixed: fixed, Skipped: current.skipped(errUntried), Errors: len(current.errors)}
			if len(fixed) > 0 {
				result.redactedBefore, result.redactedAfter = first.object.RedactedChunk(), current.object.RedactedChunk()
			}
			return result
		}
		current = next
		for _, r := range distinct(made) {
			fixed = append(fixed, r.finding)
		}
	}
	return Result{Text: first.text, Skipped: first.skipped(errEndless), Errors: len(first.errors)}
}

func (s *state) skipped(otherwise error) (skipped []Skipped) {
	for _, r := range distinct(s.repairs) {
		skipped = append(skipped, Skipped{r.finding, cmp.Or(r.failure, otherwise)})
	}
	return skipped
}

// distinct keeps one repair for each mistake, however many aliases repeat it.
func distinct(repairs []*repair) []*repair {
	type mistake struct {
		at      diag.Span
		message string
	}
	seen := map[mistake]bool{}
	return slices.DeleteFunc(slices.Clone(repairs), func(r *repair) bool {
		m := mistake{r.finding.Span, r.finding.Message}
		repeated := seen[m]
		seen[m] = true
		return repeated
	})
}

func editsIn(object *manifest.Object, finding *diag.Finding) []diag.Edit {
	edits := slices.Clone(finding.Fix)
	for i := range edits {
		edits[i].Path = object.PathInChunk(edits[i].Path)
	}
	return edits
}

func (f *fixer) assess(text []byte) *state {
	return f.stateOf(text, manifest.ReadChunk(f.file, text, f.at))
}

func (f *fixer) stateOf(text []byte, objects []*manifest.Object) *state {
	s := &state{errors: map[errorKey]diag.Verdict{}, invalid: map[int]bool{}}
	s.text, s.at = text, f.at
	for i, object := range objects {
		s.object, s.tree, s.anyCase = object, object.Tree(), object.AnyCase
		for _, finding := range f.check(object) {
			if len(finding.Fix) > 0 {
				s.repairs = append(s.repairs, &repair{finding: finding, edits: editsIn(object, &finding)})
			}
			if finding.Severity == diag.Error {
				s.errors[errorKey{i, finding.Rule, finding.Path}] = finding.Verdict
				s.invalid[i] = s.invalid[i] || finding.Verdict == diag.Invalid
			}
		}
	}
	return s
}

// addsError reports whether next has an error that s has not.
// Once an object is valid it is checked against the cluster for the first time: what shows then was not added.
func (s *state) addsError(next *state) bool {
	for key, verdict := range next.errors {
		if _, had := s.errors[key]; !had && (verdict == diag.Invalid || !s.invalid[key.object]) {
			return true
		}
	}
	return false
}

// round makes as many of the current repairs as are safe together. It bisects a group that is not.
func (f *fixer) round(current *state) (next *state, made []*repair) {
	trials := 0
	var try func(group []*repair)
	try = func(group []*repair) {
		trials++
		if len(group) == 0 || trials > maxTrials {
			return
		}
		together := slices.Concat(made, group)
		after, err := f.attempt(current, together)
		switch {
		case err == nil:
			next, made = after, together
		case len(group) == 1:
			group[0].failure = err
		default:
			try(group[:len(group)/2])
			try(group[len(group)/2:])
		}
	}
	try(withoutConflicts(current.repairs))
	if len(made) == 0 {
		// The repairs of an anchor and of its aliases hold only together, and bisecting may have parted them.
		notShared := func(r *repair) bool { return !errors.Is(r.failure, errShared) }
		try(slices.DeleteFunc(slices.Clone(current.repairs), notShared))
	}
	return next, made
}

func (f *fixer) attempt(current *state, repairs []*repair) (*state, error) {
	var edits []diag.Edit
	for _, r := range repairs {
		edits = append(edits, r.edits...)
	}
	var next *state
	_, err := current.plan(edits, func(text []byte) yamldoc.Tree {
		next = f.assess(text)
		return next.tree
	})
	if err != nil {
		return nil, err
	}
	if bytes.Equal(next.text, current.text) {
		return nil, errLayout
	}
	if current.addsError(next) {
		return nil, errAddsError
	}
	return next, nil
}

// withoutConflicts leaves for a later round each repair that writes where an earlier one does, as two that append to
// one list do.
func withoutConflicts(repairs []*repair) []*repair {
	taken, seen := map[string]string{}, map[string]bool{}
	conflicts := func(edit diag.Edit) bool {
		value, ok := taken[edit.Path]
		return ok && value != edit.JSON
	}
	return slices.DeleteFunc(slices.Clone(repairs), func(r *repair) bool {
		identity := fmt.Sprint(r.edits)
		if seen[identity] || slices.ContainsFunc(r.edits, conflicts) {
			return true
		}
		seen[identity] = true
		for _, edit := range r.edits {
			taken[edit.Path] = edit.JSON
		}
		return false
	})
}
