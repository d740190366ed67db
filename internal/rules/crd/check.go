package crd

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/util/json"
	"k8s.io/apimachinery/pkg/util/validation/field"
	openapi "k8s.io/kube-openapi/pkg/validation/errors"
	"k8s.io/kube-openapi/pkg/validation/spec"
	"k8s.io/kube-openapi/pkg/validation/strfmt"
	"k8s.io/kube-openapi/pkg/validation/validate"

	"github.com/willrun/willrun/internal/diag"
	"github.com/willrun/willrun/internal/rules"
)

const (
	maxFindings = 100
	// maxDefaults stops a schema whose defaults hold lists that have defaults in turn.
	maxDefaults = 100_000
)

// checker works on untyped values, since only the CRD knows their shape.
type checker struct {
	pass       *rules.Pass
	definition *Definition
	// refused are the fields that have an error already.
	refused            []string
	findings, defaults int
}

func newChecker(p *rules.Pass, d *Definition) *checker {
	c := &checker{pass: p, definition: d}
	for _, finding := range p.Findings() {
		if finding.Severity == diag.Error && finding.Path != "" {
			c.refused = append(c.refused, dotted(finding.Path))
		}
	}
	return c
}

// dotted normalizes a path, whose keys may or may not be in brackets.
func dotted(path string) string {
	return strings.ReplaceAll(strings.ReplaceAll(path, "[", "."), "]", "")
}

func (c *checker) report(rule *rules.Rule, path, message string) *diag.Finding {
	if c.findings >= maxFindings || slices.Contains(c.refused, dotted(path)) {
		return &diag.Finding{}
	}
	c.findings++
	c.refused = append(c.refused, dotted(path))
	return c.pass.Add(rule, path, message)
}

func (c *checker) run() {
	var object map[string]any
	if json.Unmarshal(c.pass.JSON, &object) != nil {
		return
	}
	schema := c.definition.schema()
	// An item of a list may have left these out, and the API server makes a name before it validates.
	object["apiVersion"], object["kind"] = c.definition.Kind.ToAPIVersionAndKind()
	name := c.pass.Object.GetName()
	if name == "" {
		name = c.pass.Object.GetGenerateName() + "x7b2k"
	}
	object["metadata"] = map[string]any{"name": name}

	c.pruneAndDefaultMap(object, schema, nil, hasExtension(schema, "preserve-unknown-fields"))
	if resources := c.definition.version.Subresources; resources != nil && resources.Status != nil {
		delete(object, "status")
	}
	for _, problem := range violations(schema, object) {
		// The webhooks of the operators that willrun knows set defaults and reformat quantities before the schema is
		// applied. Their types and their own rules cover both.
		code := problem.Code()
		curable := code == openapi.RequiredFailCode || code == openapi.InvalidTypeCode || code == noAlternative
		if c.pass.Kind == c.definition.Kind || !curable {
			c.reportViolation(problem)
		}
	}
}

// noAlternative is the code of a failed oneOf, anyOf or not.
const noAlternative = 0

// violations returns what the validator finds, in a stable order, and for each field the most specific first.
func violations(schema *spec.Schema, object map[string]any) (problems []*openapi.Validation) {
	for _, err := range validate.NewSchemaValidator(schema, nil, "", strfmt.Default).Validate(object).Errors {
		if problem, ok := errors.AsType[*openapi.Validation](err); ok {
			problems = append(problems, problem)
		} else if rest, ok := strings.CutPrefix(err.Error(), `"`); ok {
			// An error of alternatives has its field only in its text.
			name, _, _ := strings.Cut(rest, `"`)
			problems = append(problems, &openapi.Validation{Name: name})
		}
	}
	slices.SortFunc(problems, func(a, b *openapi.Validation) int {
		return cmp.Or(cmp.Compare(a.Name, b.Name), cmp.Compare(b.Code(), a.Code()), cmp.Compare(a.Error(), b.Error()))
	})
	return problems
}

// describe says what is wrong with a field, without its name or its value.
func describe(problem *openapi.Validation) string {
	_, reason, found := strings.Cut(problem.Error(), " in body ")
	if !found {
		return "does not fit the alternatives in the schema"
	}
	if problem.Code() == openapi.InvalidTypeCode {
		reason, _, _ = strings.Cut(reason, ": ")
	}
	return reason
}

func (c *checker) reportViolation(problem *openapi.Validation) {
	path := strings.TrimPrefix(problem.Name, ".")
	subject := path
	if path == "" {
		subject = "the object"
	}
	finding := c.report(violation, path,
		fmt.Sprintf("%s %s, by the CRD %s", subject, describe(problem), c.definition.crd.Name))
	if written, ok := problem.Value.(string); ok && problem.Code() == openapi.EnumFailCode {
		var allowed []string
		for _, value := range problem.Values {
			allowed = append(allowed, fmt.Sprint(value))
		}
		finding.Suggest(written, allowed)
	}
}

// pruneAndDefault reports and drops a value's unknown fields, drops its nulls and fills in its defaults.
func (c *checker) pruneAndDefault(value any, schema *spec.Schema, at *field.Path, open bool) {
	open = open || hasExtension(schema, "preserve-unknown-fields")
	switch value := value.(type) {
	case map[string]any:
		c.pruneAndDefaultMap(value, schema, at, open)
	case []any:
		items := itemSchema(schema)
		for i := 0; items != nil && i < len(value); i++ {
			if value[i] == nil && !items.Nullable {
				value[i] = c.defaultOf(items)
			}
			c.pruneAndDefault(value[i], items, at.Index(i), open)
		}
		c.checkUnique(value, schema, at)
	}
}

func (c *checker) defaultOf(schema *spec.Schema) any {
	if schema.Default == nil || c.defaults >= maxDefaults {
		return nil
	}
	c.defaults++
	return runtime.DeepCopyJSONValue(schema.Default)
}

func (c *checker) pruneAndDefaultMap(object map[string]any, schema *spec.Schema, at *field.Path, open bool) {
	isResource := at == nil || hasExtension(schema, "embedded-resource")
	for name, property := range schema.Properties {
		if _, given := object[name]; !given && property.Default != nil {
			object[name] = c.defaultOf(&property)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(object)) {
		inner := valueSchema(schema)
		path := at.Key(name)
		if property, ok := schema.Properties[name]; ok {
			inner, path = &property, at.Child(name)
		}
		switch {
		case isResource && (name == "apiVersion" || name == "kind" || name == "metadata"):
		case inner != nil:
			if object[name] == nil && !inner.Nullable {
				object[name] = c.defaultOf(inner)
				if object[name] == nil {
					delete(object, name)
				}
			}
			c.pruneAndDefault(object[name], inner, path, false)
		case !open && schema.AdditionalProperties == nil && schema.Type.Contains("object"):
			message := fmt.Sprintf("unknown field %q, by the CRD %s", name, c.definition.crd.Name)
			c.report(unknownField, at.Child(name).String(), message).Suggest(name, slices.Collect(maps.Keys(schema.Properties)))
			delete(object, name)
		}
	}
}

// checkUnique reports the repeated items of a list that the schema declares a set or a map.
func (c *checker) checkUnique(list []any, schema *spec.Schema, at *field.Path) {
	listType, _ := schema.Extensions.GetString("x-kubernetes-list-type")
	keys, _ := schema.Extensions.GetStringSlice("x-kubernetes-list-map-keys")
	if listType != "set" && (listType != "map" || len(keys) == 0) {
		return
	}
	first := map[string]int{}
	for i, item := range list {
		what := "value"
		if object, ok := item.(map[string]any); ok && listType == "map" {
			var values []any
			for _, key := range keys {
				values = append(values, object[key])
			}
			// A webhook may fill in a key that is missing.
			if slices.Contains(values, nil) {
				continue
			}
			item, what = values, diag.List(keys)
		}
		identity, _ := json.Marshal(item) // It came from JSON.
		if earlier, seen := first[string(identity)]; seen {
			c.report(violation, at.Index(i).String(), fmt.Sprintf("%s has the same %s as item %d, which the CRD %s forbids",
				at.Index(i), what, earlier, c.definition.crd.Name))
		} else {
			first[string(identity)] = i
		}
	}
}
