package engine

import (
	"fmt"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/willrun/willrun/api/v1alpha1"
	"github.com/willrun/willrun/internal/cluster"
	"github.com/willrun/willrun/internal/diag"
	"github.com/willrun/willrun/internal/engine/admit"
	"github.com/willrun/willrun/internal/kinds"
	"github.com/willrun/willrun/internal/manifest"
	"github.com/willrun/willrun/internal/manifest/yamldoc"
	"github.com/willrun/willrun/internal/rules"
	"github.com/willrun/willrun/internal/workload/declared"
)

var (
	undeclaredKind = &rules.Rule{
		Name: "undeclared-kind", Severity: diag.Note,
		Doc: "An object of a kind that willrun does not know seems to hold pods. Their mistakes are only warnings " +
			"until the policy declares the kind. The note has a declaration to start from.",
		Example: "apiVersion: example.com/v1\nkind: Widget\nspec:\n  template:\n    spec:\n      containers: [...]",
	}
	notAsDeclared = &rules.Rule{
		Name: "not-as-declared", Severity: diag.Warning, Verdict: diag.Unknown,
		Doc:     "The policy declares where a kind has its pods and their counts, and the object has something else there.",
		Example: "spec:\n  replicas: auto  # declared as count: {path: spec.replicas}",
	}
)

// readDeclared finds the pods of an object whose kind the policy declares. A kind that willrun knows stays its own.
func (r *Request) readDeclared(policy *v1alpha1.PolicySpec) *declared.Pods {
	if policy == nil || len(policy.Kinds) == 0 || !r.isOfUnlistedKind() {
		return nil
	}
	if r.source == nil {
		r.source = manifest.DecodeJSON(r.JSON)
	}
	source := r.source
	declaration := policy.Declaration(source.APIVersion, source.Kind)
	if declaration == nil {
		return nil
	}
	if r.Kind == nil {
		r.Kind = customKind(source)
		r.Object = r.Kind.New()
		r.decodeFindings = source.DecodeInto(r.Object, r.Kind.Traits)
	}
	r.decodeFindings = slices.Clip(r.decodeFindings)
	return declared.Read(declaration, source.Root(), func(at *field.Path, value *yamldoc.Node, target any) bool {
		r.decodeFindings = append(r.decodeFindings, source.DecodePart(at.String(), value, target)...)
		return true
	})
}

func (r *Request) isOfUnlistedKind() bool {
	if r.Kind == nil {
		return r.Object == nil && r.JSON != nil && r.apiVersion != ""
	}
	return r.JSON != nil && r.Kind.IsCustom()
}

// customKind stands in for a kind whose CRD is not at hand.
func customKind(object *manifest.Object) *kinds.Kind {
	name := schema.FromAPIVersionAndKind(object.APIVersion, object.Kind)
	plural, _ := meta.UnsafeGuessKindToResource(name)
	return kinds.Custom(name, plural.Resource, false)
}

func (c *check) reportMismatches() bool {
	if c.declared != nil {
		for _, mismatch := range c.declared.Mismatches {
			c.pass.ReportAs(notAsDeclared, mismatch.Path, "%s", mismatch.Message).
				Helpf("compare it with spec.kinds in the policy")
		}
	}
	return true
}

// checkUndeclared applies the pod rules, as warnings, to whatever looks like a pod in an object of another kind.
func (c *check) checkUndeclared() {
	p, source := &c.pass, c.request.source
	if c.declared != nil || source == nil || !c.request.isOfUnlistedKind() || !source.Mentions("containers") {
		return
	}
	guess := v1alpha1.DeclaredKind{APIVersion: source.APIVersion, Kind: source.Kind}
	defer c.recoverFault()
	if guess.PodSets = declared.Guess(source.Root()); len(guess.PodSets) == 0 {
		return
	}
	pods := declared.Read(&guess, source.Root(), declared.Decode)
	pods.Guessed = true
	alone := rules.Pass{Context: p.Context, Kind: customKind(source)}
	alone.Cluster, alone.Object = cluster.None(), alone.Kind.New()
	admit.Admit(&alone, admit.Options{Admitted: true, Declared: pods})
	alone.Run(indexedRules().ofPods)
	for _, finding := range alone.Findings() {
		// What the template lacks, the operator may add.
		_, missing := yamldoc.Walk(source.Root(), finding.Path, false)
		if missing == "" && !finding.RestsOn.Overlaps(diag.DeclaredVolumes) {
			finding.Severity, finding.Verdict, finding.Fix = min(finding.Severity, diag.Warning), diag.Valid, nil
			p.Keep(&finding)
		}
	}
	note := p.ReportAs(undeclaredKind, field.NewPath("kind"),
		"a %s seems to make pods, which are not placed", source.Kind).
		Helpf("check the counts, and add to the policy's spec: kinds: [%s]", flowYAML(&guess))
	if p.Cluster.HasCluster() {
		note.Verdict = max(note.Verdict, diag.Unknown)
	}
}

func flowYAML(kind *v1alpha1.DeclaredKind) string {
	var sets []string
	for _, set := range kind.PodSets {
		text := fmt.Sprintf("template: '%s'", set.Template)
		if set.Template == "" {
			text = fmt.Sprintf("podSpec: '%s'", set.PodSpec)
		}
		if set.Count.Path != "" {
			text += fmt.Sprintf(", count: {path: '%s'}", set.Count.Path)
		}
		sets = append(sets, "{"+text+"}")
	}
	return fmt.Sprintf("{apiVersion: %s, kind: %s, podSets: [%s]}", kind.APIVersion, kind.Kind, strings.Join(sets, ", "))
}
