package cluster

import (
	"reflect"
	"slices"

	"github.com/willrun/willrun/internal/kinds"
)

// Sequence applies plan after plan. A step costs only the nodes and objects that it touches, where View.Apply costs
// all of them, because it reuses the memory of the step before. It is for one goroutine.
type Sequence struct {
	view *View
	// owned is set once the view's Usages, columns and indexes are shared with no view from outside the sequence.
	owned bool
	// ownedTables are the kinds whose tables it has copied.
	ownedTables map[*kinds.Kind]bool
}

// NewSequence starts from a view, and leaves that one as it is.
func NewSequence(from *View) *Sequence {
	return &Sequence{view: from, ownedTables: map[*kinds.Kind]bool{}}
}

// View returns the view after all steps so far. It, and those made from it, must not be read after the next step.
func (s *Sequence) View() *View { return s.view }

// Apply makes a step.
func (s *Sequence) Apply(changes ...Change) {
	if len(changes) == 0 {
		return
	}
	before := s.view
	e := before.edit(changes)
	if !s.owned {
		e.Usages = slices.Clone(e.Usages)
	}
	e.ownsUsages, e.ownedTables = true, s.ownedTables
	s.view = e.viewAfter(before)
	for _, kind := range e.changedInPlace {
		s.view.followMerged(kind, before.tables[kind], s.view.tables[kind], e.objects[kind])
	}
	switch {
	case !s.owned:
		s.view.followers = &memo[reflect.Type, follower]{}
	case e.NodeIndex == before.NodeIndex:
		s.view.columns = before.columns
		e.updateColumns(before)
		s.view.pods.takeOver(before.pods, e.replacedUsages)
	}
	if s.owned && s.view.derivedFromSetup == before.derivedFromSetup {
		s.view.followers = before.followers
		for _, f := range before.followers.values() {
			for _, change := range e.replacedObjects {
				f.follow(s.view, change.old, change.current)
			}
		}
	}
	s.owned = true
}

// updateColumns enters the usage of the nodes whose pods have changed.
func (e *editor) updateColumns(in *View) {
	for name, column := range in.columns.values() {
		for i := range e.replacedUsages {
			column.Used[i], column.Permanent[i] = e.Usages[i].Used.Of(name), e.Usages[i].Permanent.Of(name)
		}
	}
}

// follower is a derived value that a Sequence keeps up to date.
type follower struct {
	value  any
	follow func(view *View, old, current kinds.Object)
}

// Following is DerivedFromSetup for a T that also reads the objects of kind K, which come and go with workloads.
// A Sequence does not build it anew, but calls update for each that changes. Either of old and current may be nil.
// It records no read.
func Following[K, T any](v *View, build func(*View) T, update func(value T, view *View, old, current *K)) T {
	return v.followers.get(reflect.TypeFor[T](), func() follower {
		value := build(v.Unrecorded())
		return follower{value, func(view *View, old, current kinds.Object) {
			before, _ := any(old).(*K)
			after, _ := any(current).(*K)
			if before != nil || after != nil {
				update(value, view.Unrecorded(), before, after)
			}
		}}
	}).value.(T)
}
