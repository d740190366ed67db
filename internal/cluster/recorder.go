package cluster

import (
	"cmp"
	"reflect"
	"slices"

	"github.com/willrun/willrun/internal/diag"
	"github.com/willrun/willrun/internal/kinds"
)

// Recorder notes each read of a kind that the view does not know, so that the engine can make an assumption of it.
// It is for one goroutine.
type Recorder struct {
	// CanWeaken bounds what the next reads put in doubt. It is 0 while the reader only gives advice.
	CanWeaken diag.Premise
	Reads     []UnknownRead
}

// UnknownRead is a read of a kind that is not known.
type UnknownRead struct {
	Kind *kinds.Kind
	// Required is set when the reader needs an object that it named, or all of them. List only looks for any.
	Required  bool
	CanWeaken diag.Premise
}

// NewRecorder returns a recorder whose reads can put anything in doubt.
func NewRecorder() *Recorder { return &Recorder{CanWeaken: diag.AllPremises} }

func (r *Recorder) record(kind *kinds.Kind, required bool) {
	if r == nil {
		return
	}
	for i := range r.Reads {
		if read := &r.Reads[i]; read.Kind == kind && read.Required == required {
			read.CanWeaken |= r.CanWeaken
			return
		}
	}
	r.Reads = append(r.Reads, UnknownRead{kind, required, r.CanWeaken})
}

// Kinds returns each kind that was read and is not known, once.
func (r *Recorder) Kinds() (unknown []*kinds.Kind) {
	for _, read := range r.Reads {
		if !slices.Contains(unknown, read.Kind) {
			unknown = append(unknown, read.Kind)
		}
	}
	return unknown
}

// Recording returns a view whose reads go to a recorder.
func (v *View) Recording(recorder *Recorder) *View {
	recording := *v
	recording.recorder = recorder
	return &recording
}

// Unrecorded returns a view for a reader that only looks for a sign of something, and concludes nothing from its lack.
func (v *View) Unrecorded() *View {
	if v.recorder == nil {
		return v
	}
	return v.Recording(nil)
}

// Recorder returns where the view's reads go, or nil.
func (v *View) Recorder() *Recorder { return v.recorder }

// derivation is a memoized value, with the reads that went into it.
type derivation[T any] struct {
	value T
	reads []UnknownRead
}

// Derived computes a T once per view. T must be a type of the caller's own, as it is the key.
// Every caller is recorded as having read what build read.
func Derived[T any](v *View, build func(*View) T) T { return derive(v, v.derived, build) }

// DerivedFromSetup is Derived for a T that outlasts the start and end of workloads: it reads pods, ResourceQuotas,
// ResourceClaims, Kueue's Workloads and Volcano's PodGroups only as signs of how the cluster is set up, if at all.
func DerivedFromSetup[T any](v *View, build func(*View) T) T {
	return derive(v, v.derivedFromSetup, build)
}

func derive[T any](v *View, cache *memo[reflect.Type, any], build func(*View) T) T {
	result := cache.get(reflect.TypeFor[T](), func() any {
		recorder := NewRecorder()
		value := build(v.Recording(recorder))
		return &derivation[T]{value, recorder.Reads}
	}).(*derivation[T])
	for _, read := range result.reads {
		v.recorder.record(read.Kind, read.Required)
	}
	return result.value
}

// NotKnownText says that a kind is not known. One wording lets a report tell that two doubts are the same.
func NotKnownText(kind *kinds.Kind) string {
	if kind.Is(kinds.Builtin) {
		return "the cluster's " + kind.Resource + " are not known"
	}
	return "the cluster's " + kind.FullResource() + " are not known"
}

// Gaps says of each kind why the view does not hold it all, once each and sorted.
func (v *View) Gaps(unknown []*kinds.Kind) (gaps []string) {
	for _, kind := range unknown {
		gaps = append(gaps, cmp.Or(v.Coverage(kind).ListError, "the cluster file does not hold all "+kind.Resource))
	}
	slices.Sort(gaps)
	return slices.Compact(gaps)
}

// Hidden reports whether objects of a kind may well exist although the view has none: a list of them failed,
// or a snapshot was made for another namespace. That a dump has none is no such sign: kubectl prints no empty list.
func (v *View) Hidden(kind *kinds.Kind, namespace string) bool {
	coverage := v.coverage[kind]
	ofOtherNamespace := v.Stripped && namespace != "" && len(coverage.Namespaces) > 0
	return !coverage.Covers(namespace) && (coverage.ListError != "" || ofOtherNamespace)
}
