// Package instead finds changes to a workload that make it start sooner. It only proposes edits of the object's text:
// the engine judges each edited object as it would any other, and only what starts is offered.
//
// An alternative must start now with no new warning. For a never that has no such alternative, those that wait are
// offered. Another GPU type keeps the CPU architecture, and gives a server no less GPU memory. A new shape scales CPU
// and memory alike, and is not offered where a command shows a split model or another copy of the counts.
package instead

import (
	"cmp"
	"slices"
	"strings"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/willrun/willrun/internal/diag"
	"github.com/willrun/willrun/internal/manifest/yamldoc"
	"github.com/willrun/willrun/internal/workload"
)

// Alternative is a change that the engine has checked.
type Alternative struct {
	// Change says what to do: "use the queue a100".
	Change string `json:"change"`
	// Verdict is runs, or waits where the workload would otherwise never start.
	Verdict diag.Verdict `json:"verdict"`
	Edits   []Edit       `json:"edits"`
}

// Edit gives one field a new value, or changes a part of its text. Path is written as a finding's is.
type Edit struct {
	Path  string         `json:"path"`
	Value jsontext.Value `json:"value,omitempty"`
	// Replace and With are for a command, of which the rest may be secret.
	Replace string `json:"replace,omitempty"`
	With    string `json:"with,omitempty"`
}

// Text returns the change and what comes of it.
func (a Alternative) Text() string {
	if a.Verdict == diag.Runs {
		return a.Change + ", and it starts now"
	}
	return a.Change + ", and it starts once there is room"
}

// Subject is a workload that does not start now.
type Subject struct {
	workload.Context
	// Workload is its pods as its queue, if any, would start them.
	Workload *workload.Workload
	// Root is the object's text. Where Stripped is set, it lacks commands and env values.
	Root     *yamldoc.Node
	Stripped bool
	// Queues are those that it could name: at its QueuePath, or else at each path with one of the QueueSuffixes.
	Queues, QueueSuffixes []string
	// Never is set when it would never start, so that waiting is a gain too.
	Never bool
	// Try judges the object after some edits. It returns unknown where they bring a new warning.
	Try func([]diag.Edit) (diag.Verdict, *workload.Workload)
	// MayStart is a quick test that is false where Try would not return runs.
	MayStart func([]diag.Edit) bool
}

// candidate is an alternative that has yet to be checked.
type candidate struct {
	change string
	edits  []Edit
	// pods, unless 0, is how many the edits are meant to leave.
	pods int64
}

const (
	maxAlternatives = 3
	// maxTries bounds the candidates of each sort.
	maxTries = 12
)

// Find returns the best of each sort of change, the least invasive first, and then the second best.
func Find(s *Subject) []Alternative {
	queues, types := s.otherQueues(), s.otherGPUTypes()
	var sorts [][]Alternative
	for _, candidates := range [][]candidate{queues, types, combined(types, queues), s.otherShapes()} {
		if len(sorts) != 2 || !startsNow(sorts[0]) && !startsNow(sorts[1]) {
			sorts = append(sorts, s.check(candidates))
		} else {
			sorts = append(sorts, nil)
		}
	}
	sorts = append(sorts, s.fewerPods())

	var found []Alternative
	for rank := range maxAlternatives {
		for _, sort := range sorts {
			found = append(found, sort[min(rank, len(sort)):min(rank+1, len(sort))]...)
		}
	}
	if startsNow(found) {
		found = slices.DeleteFunc(found, func(a Alternative) bool { return a.Verdict != diag.Runs })
	}
	return found[:min(len(found), maxAlternatives)]
}

func startsNow(alternatives []Alternative) bool {
	return slices.ContainsFunc(alternatives, func(a Alternative) bool { return a.Verdict == diag.Runs })
}

// check returns the candidates that are a gain, those that start now first.
func (s *Subject) check(candidates []candidate) (gains []Alternative) {
	starting := 0
	for _, c := range candidates[:min(len(candidates), maxTries)] {
		if gain, ok := s.try(c); ok {
			gains = append(gains, gain)
			if gain.Verdict == diag.Runs {
				starting++
			}
		}
		if starting == maxAlternatives {
			break
		}
	}
	slices.SortStableFunc(gains, func(a, b Alternative) int { return cmp.Compare(a.Verdict, b.Verdict) })
	return gains
}

// resolve returns each of a candidate's edits as a new value.
func (s *Subject) resolve(c candidate) (edits []diag.Edit) {
	texts := map[string]string{}
	for _, edit := range c.edits {
		if edit.Value == nil {
			texts[edit.Path] = strings.ReplaceAll(cmp.Or(texts[edit.Path], s.written(edit.Path).Value), edit.Replace, edit.With)
			edit = textEdit(edit.Path, texts[edit.Path])
		}
		edits = append(edits, diag.Edit{Path: edit.Path, JSON: string(edit.Value)})
	}
	return edits
}

func (s *Subject) try(c candidate) (Alternative, bool) {
	verdict, changed := s.Try(s.resolve(c))
	gain := verdict == diag.Runs || verdict == diag.Waits && s.Never
	return Alternative{c.change, verdict, c.edits}, gain && changed.Pods() == cmp.Or(c.pods, s.Workload.Pods())
}

// combined returns each pair of two sorts of change: a GPU type is often to be had only in another queue.
func combined(first, second []candidate) (pairs []candidate) {
	for _, a := range first {
		for _, b := range second {
			pairs = append(pairs, candidate{change: a.change + " and " + b.change, edits: slices.Concat(a.edits, b.edits)})
		}
	}
	return pairs
}

func (s *Subject) otherQueues() (candidates []candidate) {
	var paths, own []string
	yamldoc.Visit(s.Root, nil, func(path []byte, value *yamldoc.Node) {
		hasSuffix := func(suffix string) bool { return strings.HasSuffix(string(path), suffix) }
		if slices.ContainsFunc(s.QueueSuffixes, hasSuffix) {
			paths, own = append(paths, string(path)), append(own, value.Value)
		}
	})
	if s.QueueSuffixes == nil && s.Workload.QueuePath != nil {
		paths = []string{s.Workload.QueuePath.String()}
	}
	for _, name := range s.Queues {
		c := candidate{change: "use the queue " + name}
		for _, path := range paths {
			c.edits = append(c.edits, textEdit(path, name))
		}
		if paths != nil && !slices.Contains(own, name) {
			candidates = append(candidates, c)
		}
	}
	return candidates
}

func textEdit(path, text string) Edit {
	return Edit{Path: path, Value: yamldoc.AppendString(nil, text)}
}

// written returns the value that the object has at a path, or nil.
func (s *Subject) written(path string) *yamldoc.Node {
	steps, rest := yamldoc.Walk(s.Root, path, false)
	if rest != "" || len(steps) == 0 {
		return nil
	}
	return steps[len(steps)-1].Value
}

// writtenInPod returns where the object has a part of a set's pods, or "".
func (s *Subject) writtenInPod(set *workload.PodSet, inPod string) string {
	if path := set.Locate(inPod); !set.Added(inPod) && s.written(path) != nil {
		return path
	}
	return ""
}
