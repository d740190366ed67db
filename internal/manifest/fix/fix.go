// Package fix carries out the repairs of findings in the text that the author wrote, and changes no other byte.
package fix

import (
	"bytes"
	"fmt"
	"slices"

	"github.com/willrun/willrun/internal/diag"
	"github.com/willrun/willrun/internal/manifest"
	"github.com/willrun/willrun/internal/manifest/yamldoc"
)

// Judge returns an object's findings. It is asked about the object as it would be after repairs, too.
type Judge func(*manifest.Object) []diag.Finding

// Result is a chunk of a file after its repairs.
type Result struct {
	Text []byte
	// Fixed are the findings that were repaired.
	Fixed []diag.Finding
	// Left have a repair that could not be made safely: it would change what shares an anchor, or add an error.
	Left []diag.Finding
	// Errors counts the errors that remain.
	Errors int
}

const (
	// One repair can bring another to light, or have to wait for another, but not for ever.
	maxRounds = 10
	// maxTrials bounds the search, in one round, for the repairs that are safe.
	maxTrials = 100
)

// state is one version of a chunk, judged.
type state struct {
	text    []byte
	repairs []repair
	errors  map[errorKey]diag.Verdict
	// invalid are the objects that were not judged against the cluster.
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
}

type fixer struct {
	file  string
	at    yamldoc.Chunk
	judge Judge
	// anyCase is set for a chunk whose keys match in any letter case.
	anyCase bool
}

// Chunk repairs one chunk of a file until nothing more can be repaired, so that a second run changes nothing.
func Chunk(file string, text []byte, at yamldoc.Chunk, judge Judge) Result {
	f := &fixer{file: file, at: at, judge: judge}
	first := f.assess(text)
	now, fixed := first, []diag.Finding(nil)
	for range maxRounds {
		next, made := f.round(now)
		if len(made) == 0 {
			return Result{now.text, fixed, findingsOf(now.repairs), len(now.errors)}
		}
		now, fixed = next, append(fixed, findingsOf(made)...)
	}
	return Result{Text: text, Left: findingsOf(first.repairs), Errors: len(first.errors)}
}

// findingsOf names a mistake once, however many aliases repeat it.
func findingsOf(repairs []repair) (findings []diag.Finding) {
	type mistake struct {
		at      diag.Span
		message string
	}
	seen := map[mistake]bool{}
	for _, r := range repairs {
		if m := (mistake{r.finding.Span, r.finding.Message}); !seen[m] {
			seen[m], findings = true, append(findings, r.finding)
		}
	}
	return findings
}

func editsIn(object *manifest.Object, finding *diag.Finding) []diag.Edit {
	edits := slices.Clone(finding.Fix)
	for i := range edits {
		edits[i].Path = object.PathInChunk(edits[i].Path)
	}
	return edits
}

func (f *fixer) assess(text []byte) *state {
	s := &state{text: text, errors: map[errorKey]diag.Verdict{}, invalid: map[int]bool{}}
	for i, object := range manifest.ReadChunk(f.file, text, f.at) {
		f.anyCase = object.AnyCase
		for _, finding := range f.judge(object) {
			if len(finding.Fix) > 0 {
				s.repairs = append(s.repairs, repair{finding, editsIn(object, &finding)})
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
// Once an object is valid it is judged against the cluster for the first time: what shows then was not added.
func (s *state) addsError(next *state) bool {
	for key, verdict := range next.errors {
		if _, had := s.errors[key]; !had && (verdict == diag.Invalid || !s.invalid[key.object]) {
			return true
		}
	}
	return false
}

// round makes as many of the present repairs as are safe together. It halves a group that is not.
func (f *fixer) round(now *state) (next *state, made []repair) {
	trials := 0
	var try func(group []repair)
	try = func(group []repair) {
		if trials++; len(group) == 0 || trials > maxTrials {
			return
		}
		together := slices.Concat(made, group)
		var edits []diag.Edit
		for _, r := range together {
			edits = append(edits, r.edits...)
		}
		if splices, ok := plan(now.text, f.at, edits, f.anyCase); ok {
			text := apply(now.text, splices)
			if after := f.assess(text); !bytes.Equal(text, now.text) && !now.addsError(after) {
				next, made = after, together
				return
			}
		}
		if half := len(group) / 2; half > 0 {
			try(group[:half])
			try(group[half:])
		}
	}
	try(apart(now.repairs))
	return next, made
}

// apart leaves for a later round each repair that writes where an earlier one does, as two that append to one list do.
func apart(repairs []repair) []repair {
	taken, seen := map[string]string{}, map[string]bool{}
	return slices.DeleteFunc(slices.Clone(repairs), func(r repair) bool {
		identity := fmt.Sprint(r.edits)
		if seen[identity] || slices.ContainsFunc(r.edits, func(edit diag.Edit) bool {
			value, ok := taken[edit.Path]
			return ok && value != edit.JSON
		}) {
			return true
		}
		seen[identity] = true
		for _, edit := range r.edits {
			taken[edit.Path] = edit.JSON
		}
		return false
	})
}

// Replacement puts Text in the place of a range of the source. The end is exclusive.
type Replacement struct {
	Line, Column, EndLine, EndColumn int
	Text                             string
}

// Replacements returns the changes to the file that carry out one finding's repair.
// It returns none where they would show a Secret's values, or cannot be made.
func Replacements(object *manifest.Object, finding *diag.Finding) (replacements []Replacement) {
	if len(finding.Fix) == 0 {
		return nil
	}
	text, at := object.Chunk()
	// Each call parses the chunk again, which for a long one with many findings would take minutes.
	const longest = 64 << 10
	if _, showable := object.SourceLine(finding.Span.Line); !showable || len(text) > longest {
		return nil
	}
	splices, _ := plan(text, at, editsIn(object, finding), object.AnyCase)
	for _, s := range splices {
		start, end := at, at
		start.Advance(text[:s.start])
		end.Advance(text[:s.end])
		replacements = append(replacements,
			Replacement{Line: start.Line, Column: start.Column, EndLine: end.Line, EndColumn: end.Column, Text: s.text})
	}
	return replacements
}
