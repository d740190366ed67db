package kubernetes

import (
	"slices"
	"strconv"
	"strings"

	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/willrun/willrun/internal/diag"
)

func (r fieldRef) missing() *diag.Finding { return r.refuse("is required") }

// require reports an empty field, and returns whether it has a value.
func (r fieldRef) require(value string) bool {
	if value == "" {
		r.missing()
	}
	return value != ""
}

// atMost bounds the length of a list.
func (r fieldRef) atMost(count, most int) {
	if count > most {
		r.refuse("has %d items, and can have at most %d", count, most)
	}
}

// undeclared reports a reference to something that the pod does not have.
func (r fieldRef) undeclared(noun, name string, declared sets.Set[string]) *diag.Finding {
	finding := r.report("the pod has no %s named %.80q", noun, name)
	// Comparing each of very many references with very many names would take quadratic time.
	if len(declared) <= 100 {
		names := sets.List(declared)
		if finding.Helpf("declare it in the pod's spec"); len(names) > 0 {
			finding.Helpf("declare it, or use %s", diag.Choice(names)).Suggest(name, names)
		}
	}
	return finding
}

// oneOf checks a field that must have one of a few values.
func oneOf[T ~string](at fieldRef, value T, allowed ...T) bool {
	if slices.Contains(allowed, value) {
		return true
	}
	names := make([]string, len(allowed))
	for i, name := range allowed {
		names[i] = string(name)
	}
	if value == "" {
		at.missing().Helpf("use %s", either(names))
		return false
	}
	finding := at.refuse("is %.80q, and must be %s", value, either(names)).Suggest(string(value), names)
	if i := slices.IndexFunc(names, func(name string) bool { return strings.EqualFold(name, string(value)) }); i >= 0 {
		finding.Repair(at.editTo(strconv.Quote(names[i]))...)
	}
	return false
}

// emptyOr is oneOf for a field that has a default.
func emptyOr[T ~string](at fieldRef, value T, allowed ...T) bool {
	return value == "" || oneOf(at, value, allowed...)
}

// nilOr is oneOf for an optional field.
func nilOr[T ~string](at fieldRef, value *T, allowed ...T) bool {
	return value == nil || oneOf(at, *value, allowed...)
}

func either(names []string) string {
	last := len(names) - 1
	if last == 0 {
		return names[0]
	}
	return strings.Join(names[:last], ", ") + " or " + names[last]
}

type integer interface{ int32 | int64 }

// between bounds a number, if there is one.
func between[N integer](at fieldRef, value *N, least, most N) {
	if value != nil && (*value < least || *value > most) {
		at.refuse("is %d, and must be from %d to %d", *value, least, most)
	}
}

// atLeast bounds a number from below, if there is one.
func atLeast[N integer](at fieldRef, value *N, least N) {
	if value != nil && *value < least {
		at.refuse("is %d, and must be at least %d", *value, least)
	}
}

func (r fieldRef) repeated(value string) { r.refuse("repeats %.80q, which must be unique", value) }

// unique reports a value that was seen before, and remembers it.
func unique(at fieldRef, seen sets.Set[string], value string) {
	if seen.Has(value) && value != "" {
		at.repeated(value)
	}
	seen[value] = sets.Empty{}
}

// option is a field that may be set or not.
type option struct {
	name string
	set  bool
}

// exactlyOne checks a group of fields that exclude each other, and of which one is needed.
func exactlyOne(at fieldRef, options ...option) {
	if atMostOne(at, options...) {
		return
	}
	names := make([]string, len(options))
	for i, option := range options {
		names[i] = option.name
	}
	at.refuse("needs one of %s", either(names))
}

// atMostOne checks a group of fields that exclude each other, and returns whether any is set.
func atMostOne(at fieldRef, options ...option) bool {
	first := ""
	for _, option := range options {
		if option.set && first != "" {
			at.child(option.name).refuse("cannot be set together with %s", first).Helpf("keep one of them")
		} else if option.set {
			first = option.name
		}
	}
	return first != ""
}

// forbid reports each of the fields that is set.
func forbid(at fieldRef, when string, options ...option) {
	for _, option := range options {
		if option.set {
			at.child(option.name).refuse("cannot be set %s", when)
		}
	}
}
