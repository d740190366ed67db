// Package enum checks fields whose list of values upstream extends from release to release.
// A value that willrun does not know may be one that the cluster's release has added, so it proves nothing.
package enum

import (
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/willrun/willrun/internal/diag"
	"github.com/willrun/willrun/internal/lazyregexp"
	"github.com/willrun/willrun/internal/rules"
	"github.com/willrun/willrun/internal/rules/crd"
)

// Rules are reported by Check.
var Rules = []*rules.Rule{maybeNewer}

var maybeNewer = &rules.Rule{
	Name: "maybe-newer-value", Severity: diag.Warning,
	Doc: "The field has a value that willrun does not know. " +
		"It is refused, unless the operator is newer and has added it. " +
		"Where the operator's CRD lists the values, that decides.",
	Example: "failurePolicy:\n  rules:\n    - action: RestartEverything",
}

// Check reports a value that is not among the known ones. An empty value stands for the default.
// One that no release could have added is an error of the running rule, and any other a warning.
func Check[T ~string](p *rules.Pass, at *field.Path, value T, known ...T) {
	if value == "" || slices.Contains(known, value) {
		return
	}
	names := make([]string, len(known))
	for i, name := range known {
		names[i] = string(name)
	}
	wrongCase := slices.ContainsFunc(names, func(name string) bool { return strings.EqualFold(name, string(value)) })
	if wrongCase || !couldBeAdded(string(value), names) && !listedByCRD(p, at) {
		rules.OneOf(p, at, value, known...)
	} else {
		ReportUnknown(p, at, string(value), names)
	}
}

// couldBeAdded reports whether a value is written as the known ones are, and is no slip of one letter in a long one.
func couldBeAdded(value string, known []string) bool {
	const minLength, maxLength, long = 2, 48, 8
	isSlip := func(name string) bool {
		return len(name) >= long && levenshtein.ComputeDistance(name, value) == 1 &&
			!strings.ContainsAny(value, "0123456789")
	}
	if len(value) < minLength || len(value) > maxLength || slices.ContainsFunc(known, isSlip) {
		return false
	}
	return camelCase().MatchString(value) && slices.ContainsFunc(known, camelCase().MatchString) ||
		lowerCase().MatchString(value) && slices.ContainsFunc(known, lowerCase().MatchString)
}

var (
	camelCase = lazyregexp.New(`^[A-Z][A-Za-z0-9]*$`)
	lowerCase = lazyregexp.New(`^[a-z][a-z0-9]{1,23}([-_][a-z0-9]+)*$`)
)

func listedByCRD(p *rules.Pass, at *field.Path) bool {
	if p.JSON == nil {
		return false
	}
	apiVersion, kind := p.Kind.ToAPIVersionAndKind()
	definition := crd.Find(p.Cluster, apiVersion, kind)
	return definition != nil && definition.HasEnum(at.String())
}

// CheckIfSet is Check for a field that may be left out, but not be empty.
func CheckIfSet[T ~string](p *rules.Pass, at *field.Path, value *T, known ...T) {
	switch {
	case value == nil:
	case *value == "":
		rules.OneOf(p, at, *value, known...)
	default:
		Check(p, at, *value, known...)
	}
}

// ReportUnknown warns of a value, unless the object is checked against a CRD that lists the field's values.
func ReportUnknown(p *rules.Pass, at *field.Path, value string, known []string) {
	if listedByCRD(p, at) {
		return
	}
	p.ReportAs(maybeNewer, at, "%.80q is refused, unless a release newer than willrun has added it", value).
		Helpf("use one of %s", strings.Join(known, ", ")).Suggest(value, known)
	p.Assume(diag.Assumption{
		Reason:  "willrun does not know this value, and cannot tell whether the operator accepts it",
		Weakens: diag.Starts, Path: at.String(),
	})
}
