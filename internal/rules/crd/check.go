package crd

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	structural "k8s.io/apiextensions-apiserver/pkg/apiserver/schema"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema/defaulting"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema/listtype"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema/pruning"
	"k8s.io/apimachinery/pkg/util/json"
	"k8s.io/apimachinery/pkg/util/validation/field"
	celconfig "k8s.io/apiserver/pkg/apis/cel"
	openapi "k8s.io/kube-openapi/pkg/validation/errors"

	"github.com/willrun/willrun/internal/diag"
	"github.com/willrun/willrun/internal/kinds"
	"github.com/willrun/willrun/internal/rules"
)

const maxFindings = 100

// checker works on untyped values, since only the CRD knows their shape.
type checker struct {
	pass       *rules.Pass
	definition *Definition
	// refused are the fields that have an error already.
	refused  []string
	findings int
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
	metadata := map[string]any{"name": name}
	if prefix := c.pass.Object.GetGenerateName(); prefix != "" {
		metadata["generateName"] = prefix
	}
	object["metadata"] = metadata

	c.prune(object, schema)
	defaulting.PruneNonNullableNullsWithoutDefaults(object, schema.Structural)
	defaulting.Default(object, schema.Structural)
	if resources := c.definition.version.Subresources; resources != nil && resources.Status != nil {
		delete(object, "status")
	}
	problems := violations(schema, object)
	for _, problem := range problems {
		// The webhooks of the operators that willrun knows set defaults and reformat quantities before the schema is
		// applied. Their types and their own rules cover both.
		code := problem.Code()
		curable := code == openapi.RequiredFailCode || code == openapi.InvalidTypeCode || code == noAlternative
		if c.pass.Kind == c.definition.Kind || !curable {
			c.reportViolation(problem)
		}
	}
	c.checkLists(object, schema)
	// The API server too runs no rule on an object that has the wrong shape.
	if len(problems) == 0 {
		c.checkRules(object, schema)
	}
}

// noAlternative is the code of a failed oneOf, anyOf or not.
const noAlternative = 0

// violations returns what the validator finds, in a stable order, and for each field the most specific first.
func violations(schema *compiledSchema, object map[string]any) (problems []*openapi.Validation) {
	for _, err := range schema.openAPI.Validate(object).Errors {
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
		reason = strings.ReplaceAll(reason, ",", " or ")
	}
	return strings.Replace(reason, "should ", "must ", 1)
}

func (c *checker) reportViolation(problem *openapi.Validation) {
	path := strings.TrimPrefix(problem.Name, ".")
	subject := path
	if path == "" {
		subject = "the object"
	}
	finding := c.report(violation, path,
		fmt.Sprintf("%s %s (CRD %s)", subject, describe(problem), c.definition.crd.Name))
	if written, ok := problem.Value.(string); ok && problem.Code() == openapi.EnumFailCode {
		var allowed []string
		for _, value := range problem.Values {
			allowed = append(allowed, fmt.Sprint(value))
		}
		finding.Suggest(written, allowed)
	}
}

// prune reports and drops the fields that the schema does not have.
func (c *checker) prune(object map[string]any, schema *compiledSchema) {
	options := structural.UnknownFieldPathOptions{TrackUnknownFieldPaths: true}
	for _, path := range pruning.PruneWithOptions(object, schema.Structural, true, options) {
		dot := strings.LastIndex(path, ".")
		name := path[dot+1:]
		finding := c.report(unknownField, path, fmt.Sprintf("unknown field %q (CRD %s)", name, c.definition.crd.Name))
		if parent := schema.at(path[:max(dot, 0)]); parent != nil {
			finding.Suggest(name, slices.Collect(maps.Keys(parent.Properties)))
		}
	}
}

// checkLists reports the repeated items of the lists that the schema declares sets or maps.
func (c *checker) checkLists(object map[string]any, schema *compiledSchema) {
	for _, problem := range listtype.ValidateListSetsAndMaps(nil, schema.Structural, object) {
		list := schema.at(problem.Field[:max(strings.LastIndex(problem.Field, "["), 0)])
		if problem.Type != field.ErrorTypeDuplicate || list == nil {
			continue
		}
		what := "value"
		if keys := list.XListMapKeys; len(keys) > 0 {
			// An operator's webhook may fill in a key that is missing.
			if given, _ := problem.BadValue.(map[string]any); len(given) < len(keys) {
				continue
			}
			what = diag.List(keys)
		}
		c.report(violation, problem.Field, fmt.Sprintf("%s has the same %s as an earlier item, which the CRD %s forbids",
			problem.Field, what, c.definition.crd.Name))
	}
}

// checkRules runs the schema's CEL rules, as for a create.
func (c *checker) checkRules(object map[string]any, schema *compiledSchema) {
	validator, name := schema.rules(), c.definition.crd.Name
	if validator == nil {
		return
	}
	problems, _ := validator.Validate(context.Background(), nil, schema.Structural, object, nil,
		celconfig.RuntimeCELCostBudget)
	for _, problem := range problems {
		if isUnevaluated(problem.Detail) {
			c.pass.Assume(diag.Assumption{
				Reason:  "a rule of the CRD " + name + " does not compile here, or runs out of its cost budget",
				Weakens: diag.Accepted,
			})
			continue
		}
		path := strings.TrimPrefix(problem.Field, "<nil>")
		finding := c.report(ruleViolation, path, cmp.Or(problem.Detail, "a rule fails")+" (CRD "+name+")")
		reason := ""
		if c.pass.Old != nil {
			reason = "on an update, a rule forgives a value that has not changed"
		} else if c.pass.Kind.Is(kinds.Workload) {
			reason = "its operator's webhook sets defaults before the rules run"
		}
		if reason != "" {
			finding.Resting(diag.AdmittedFields)
			c.pass.Assume(diag.Assumption{Reason: reason, Weakens: diag.AdmittedFields})
		}
	}
}

// isUnevaluated goes by the library's words, as its errors have no type for this.
func isUnevaluated(detail string) bool {
	words := []string{"rule compile error", "rule compiler initialization error", "cost budget", "call cost exceeds limit"}
	return slices.ContainsFunc(words, func(word string) bool { return strings.Contains(detail, word) })
}
