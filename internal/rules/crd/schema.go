package crd

import (
	"cmp"
	"strings"
	"sync"

	"k8s.io/apiextensions-apiserver/pkg/apis/apiextensions"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	structural "k8s.io/apiextensions-apiserver/pkg/apiserver/schema"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema/cel"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/validation"
	"k8s.io/apimachinery/pkg/util/json"
	"k8s.io/apimachinery/pkg/util/version"
	celconfig "k8s.io/apiserver/pkg/apis/cel"

	light "github.com/willrun/willrun/internal/apis/apiextensions"
)

// compiledSchema is one version's schema in the forms that the API server uses.
type compiledSchema struct {
	*structural.Structural
	openAPI validation.SchemaValidator
	// rules returns nil where the schema has no CEL rule.
	rules func() *cel.Validator
}

// maxDefaultedValues stops a schema whose defaults hold lists that have defaults in turn.
const maxDefaultedValues = 1e6

// readSchema returns nil if there is none that the API server would take.
func readSchema(written *light.Schema) *compiledSchema {
	var external apiextensionsv1.JSONSchemaProps
	var props apiextensions.JSONSchemaProps
	if written == nil || json.Unmarshal(written.OpenAPIV3Schema, &external) != nil ||
		apiextensionsv1.Convert_v1_JSONSchemaProps_To_apiextensions_JSONSchemaProps(&external, &props, nil) != nil {
		return nil
	}
	s, err := structural.NewStructural(&props)
	if err != nil || defaultedValues(s) > maxDefaultedValues {
		return nil
	}
	// A server ignores the formats that it does not know, so only those of every supported version count.
	openAPI, _, err := validation.NewSchemaValidatorForVersion(&props, version.MajorMinor(1, 33))
	if err != nil {
		return nil
	}
	rules := sync.OnceValue(func() *cel.Validator { return cel.NewValidator(s, true, celconfig.PerCallLimit) })
	return &compiledSchema{s, openAPI, rules}
}

// defaultedValues bounds how many values the defaults can make of one.
func defaultedValues(s *structural.Structural) float64 {
	if s == nil {
		return 0
	}
	below := defaultedValues(s.Items) + defaultedValues(valueSchema(s))
	for _, property := range s.Properties {
		below += defaultedValues(&property)
	}
	if s.Default.Object == nil {
		return below
	}
	return (1 + below) * widest(s.Default.Object)
}

// widest returns the most items that a value's lists have at any one depth, and at least 1.
func widest(value any) float64 {
	sum, most := 0.0, 1.0
	switch value := value.(type) {
	case []any:
		for _, item := range value {
			sum += widest(item)
		}
	case map[string]any:
		for _, item := range value {
			most = max(most, widest(item))
		}
	}
	return max(sum, most)
}

// valueSchema returns the schema of a map's values, or nil.
func valueSchema(s *structural.Structural) *structural.Structural {
	if s.AdditionalProperties == nil {
		return nil
	}
	return s.AdditionalProperties.Structural
}

// at returns the schema of the field at a path such as "spec.rules[0].action", or nil.
func (c *compiledSchema) at(path string) *structural.Structural {
	s := c.Structural
	for step := range strings.FieldsFuncSeq(dotted(path), func(r rune) bool { return r == '.' }) {
		if property, ok := s.Properties[step]; ok {
			s = &property
		} else {
			s = cmp.Or(s.Items, valueSchema(s))
		}
		if s == nil {
			return nil
		}
	}
	return s
}
