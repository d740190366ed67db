// Package crd checks a custom resource against its CustomResourceDefinition with the API server's own code:
// unknown fields, then defaults, then the schema and its CEL rules.
//
// Mirrors customResourceStrategy.Validate, k8s.io/apiextensions-apiserver@v0.37.2 pkg/registry/customresource.
package crd

import (
	"reflect"
	"slices"
	"sync"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/willrun/willrun/internal/apis/apiextensions"
	"github.com/willrun/willrun/internal/cluster"
	"github.com/willrun/willrun/internal/diag"
	"github.com/willrun/willrun/internal/kinds"
	"github.com/willrun/willrun/internal/rules"
)

// Rules lists the rules of this package. All but the first are reported by Definition.Check.
var Rules = []*rules.Rule{notInstalled, notServed, unknownField, violation, ruleViolation}

var (
	notServed = &rules.Rule{
		Name: "crd-version-not-served", Severity: diag.Error,
		Doc: "The kind's CustomResourceDefinition does not serve this version, " +
			"so the API server has no place for the object.",
		Example: "apiVersion: example.com/v1alpha1  # the CRD serves only v1\nkind: Widget",
	}
	unknownField = &rules.Rule{
		Name: "crd-unknown-field", Severity: diag.Error, Supersedes: []string{"unrecognized-field"},
		Doc:     "The kind's CustomResourceDefinition has no such field at this place, so the API server refuses the object.",
		Example: "kind: Widget\nspec:\n  replcas: 2",
	}
	violation = &rules.Rule{
		// Mutating admission comes after unknown fields are refused, and before the schema is applied.
		Name: "crd-schema", Severity: diag.Error, RestsOn: diag.ObjectAsWritten,
		Doc: "A value is missing, of the wrong type or out of range by the schema in the kind's " +
			"CustomResourceDefinition.",
		Example: "kind: Widget\nspec:\n  replicas: -1  # the schema says minimum: 0",
	}
	ruleViolation = &rules.Rule{
		Name: "crd-rule", Severity: diag.Error, RestsOn: diag.ObjectAsWritten,
		Doc:     "A CEL rule in the kind's CustomResourceDefinition does not hold, so the API server refuses the object.",
		Example: "kind: Widget\nspec:\n  gpus: 99  # the schema has the rule self.gpus <= 8",
	}
)

// Definition is what a CRD says of one version of its kind.
type Definition struct {
	// Kind stands in for a kind that willrun has no type for. It decodes the metadata alone.
	Kind *kinds.Kind

	crd *apiextensions.CustomResourceDefinition
	// version is nil if the CRD does not serve it.
	version *apiextensions.Version
	// schema returns nil if there is none to read.
	schema func() *compiledSchema
	// others are the other releases of the CRD among the checked files. Only one is applied, and we cannot tell which.
	others []*Definition
}

// index holds a view's CRDs, and the definitions that have been asked for.
type index struct {
	// byKind has the CRD that the view holds, and then those among the inputs that it hides.
	byKind      map[schema.GroupKind][]*apiextensions.CustomResourceDefinition
	definitions sync.Map
}

func newIndex(view *cluster.View) *index {
	in := &index{byKind: map[schema.GroupKind][]*apiextensions.CustomResourceDefinition{}}
	kind := kinds.For[apiextensions.CustomResourceDefinition]()
	for _, object := range slices.Concat(view.Objects(kind, ""), view.Inputs(kind)) {
		crd := object.(*apiextensions.CustomResourceDefinition)
		name := schema.GroupKind{Group: crd.Spec.Group, Kind: crd.Spec.Names.Kind}
		isSame := func(other *apiextensions.CustomResourceDefinition) bool {
			return reflect.DeepEqual(other.Spec, crd.Spec)
		}
		// One without versions was read for its name alone.
		if len(crd.Spec.Versions) > 0 && !slices.ContainsFunc(in.byKind[name], isSame) {
			in.byKind[name] = append(in.byKind[name], crd)
		}
	}
	return in
}

// Find returns the definition of a kind, or nil if neither the cluster nor the inputs have its schema.
func Find(view *cluster.View, apiVersion, kind string) *Definition {
	in, name := cluster.DerivedFromSetup(view, newIndex), schema.FromAPIVersionAndKind(apiVersion, kind)
	releases := in.byKind[name.GroupKind()]
	if len(releases) == 0 {
		return nil
	}
	cached, ok := in.definitions.Load(name)
	if !ok {
		definition := newDefinition(releases[0], name)
		for _, release := range releases[1:] {
			other := newDefinition(release, name)
			other.Kind = definition.Kind
			definition.others = append(definition.others, other)
		}
		cached, _ = in.definitions.LoadOrStore(name, definition)
	}
	if definition := cached.(*Definition); definition.version == nil || definition.schema() != nil {
		return definition
	}
	return nil
}

func newDefinition(crd *apiextensions.CustomResourceDefinition, name schema.GroupVersionKind) *Definition {
	d := &Definition{crd: crd, Kind: kinds.Custom(name, crd.Spec.Names.Plural, crd.Spec.Scope == "Cluster")}
	for i, version := range crd.Spec.Versions {
		if version.Name == name.Version && version.Served {
			d.version = &crd.Spec.Versions[i]
		}
	}
	d.schema = sync.OnceValue(func() *compiledSchema { return readSchema(d.version.Schema) })
	return d
}

// Check reports what the API server would refuse in the pass's JSON. It runs after the other rules,
// and is silent on a field that one of them has an error for.
// Of several releases, it reports on the one that the object suits best.
func (d *Definition) Check(p *rules.Pass) {
	best := d
	findings := p.Trial(func() { d.checkRelease(p) })
	for _, other := range d.others {
		if len(findings) == 0 {
			break
		}
		if other.version == nil {
			continue
		}
		if found := p.Trial(func() { other.checkRelease(p) }); best.version == nil || len(found) < len(findings) {
			best, findings = other, found
		}
	}
	p.Keep(findings...)
}

func (d *Definition) checkRelease(p *rules.Pass) {
	if d.version != nil {
		if d.schema() != nil {
			newChecker(p, d).run()
		}
		return
	}
	var served []string
	for _, version := range d.crd.Spec.Versions {
		if version.Served {
			served = append(served, metav1.GroupVersion{Group: d.Kind.Group, Version: version.Name}.String())
		}
	}
	p.ReportAs(notServed, field.NewPath("apiVersion"), "the CRD %s does not serve version %s", d.crd.Name, d.Kind.Version).
		Helpf("use a version that it serves: %s", diag.Choice(served))
}

// HasEnum reports whether the schema lists the values of the field at a path.
func (d *Definition) HasEnum(path string) bool {
	if d.version == nil {
		return false
	}
	schema := d.schema().at(path)
	return schema != nil && schema.ValueValidation != nil && len(schema.ValueValidation.Enum) > 0
}

// HasField reports whether the schema has a field at a path.
func (d *Definition) HasField(path string) bool {
	return d.version != nil && d.schema().at(path) != nil
}
