package engine

import (
	"cmp"
	"slices"

	"github.com/willrun/willrun/internal/diag"
	"github.com/willrun/willrun/internal/kinds"
	"github.com/willrun/willrun/internal/manifest"
	"github.com/willrun/willrun/internal/rules/crd"
)

// CheckSource is Check for an object that was read from bytes, with the rest of the input as given.
// Where the bytes were a file, each finding gets its span, and they come in the order of their lines.
func CheckSource(object *manifest.Object, in Input) Result {
	in.Kind, in.Object, in.APIVersion, in.KindName = object.Type, object.Value, object.APIVersion, object.Kind
	in.JSON, in.Problems = object.JSON, object.Findings
	in.useDefinition(object)
	result := Check(in)
	for i := range result.Findings {
		finding := &result.Findings[i]
		switch {
		case finding.Span.Line > 0 || object.Line == 0:
		case finding.Path == "":
			finding.Span = diag.Span{Line: object.Line, Column: 1}
		default:
			finding.Span = object.Locate(finding.Path)
		}
		object.Redact(finding)
	}
	if object.Line == 0 {
		return result
	}
	slices.SortStableFunc(result.Findings, func(a, b diag.Finding) int {
		return cmp.Or(cmp.Compare(a.Span.Line, b.Span.Line), cmp.Compare(a.Span.Column, b.Span.Column),
			cmp.Compare(a.Rule, b.Rule), cmp.Compare(a.Message, b.Message))
	})
	return result
}

// useDefinition lets a custom resource's CRD, where there is one, decide which fields it has.
func (in *Input) useDefinition(object *manifest.Object) {
	if in.Cluster == nil || in.JSON == nil || in.APIVersion == "" || in.Kind != nil && in.Kind.Is(kinds.Builtin) {
		return
	}
	switch in.definition = crd.Find(in.Cluster, in.APIVersion, in.KindName); {
	case in.definition == nil:
	case in.Kind == nil:
		in.Kind, in.Object = in.definition.Kind, in.definition.Kind.New()
		in.Problems = object.DecodeInto(in.Object, in.Kind.Traits)
	default:
		in.Problems = slices.DeleteFunc(slices.Clone(in.Problems), func(f diag.Finding) bool { return f.Rule == manifest.RuleMaybeNewerField })
	}
}
