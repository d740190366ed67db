package crd

import (
	"cmp"
	"strings"

	"k8s.io/kube-openapi/pkg/validation/spec"
	"k8s.io/kube-openapi/pkg/validation/strfmt"

	"github.com/willrun/willrun/internal/apis/apiextensions"
)

func readSchema(written *apiextensions.Schema) *spec.Schema {
	var schema spec.Schema
	if written == nil || schema.UnmarshalJSON(written.OpenAPIV3Schema) != nil {
		return nil
	}
	adapt(&schema)
	return &schema
}

func hasExtension(schema *spec.Schema, name string) bool {
	set, _ := schema.Extensions.GetBool("x-kubernetes-" + name)
	return set
}

// adapt rewrites Kubernetes' OpenAPI extensions into what the validator reads.
// Mirrors ConvertJSONSchemaPropsWithPostProcess, k8s.io/apiextensions-apiserver@v0.36.3 pkg/apiserver/validation.
func adapt(schema *spec.Schema) {
	// A CRD may have no references, and the validator panics on one.
	schema.Ref = spec.Ref{}
	if hasExtension(schema, "int-or-string") {
		schema.Type = spec.StringOrArray{"integer", "string"}
	}
	// The API server ignores the formats that it does not know. Only newer ones know those of numbers.
	if len(schema.Type) != 1 || schema.Type[0] != "string" || !strfmt.Default.ContainsName(schema.Format) {
		schema.Format = ""
	}
	for name, property := range schema.Properties {
		adapt(&property)
		schema.Properties[name] = property
	}
	for _, list := range [][]spec.Schema{schema.AllOf, schema.AnyOf, schema.OneOf} {
		for i := range list {
			adapt(&list[i])
		}
	}
	for _, inner := range []*spec.Schema{schema.Not, itemSchema(schema), valueSchema(schema)} {
		if inner != nil {
			adapt(inner)
		}
	}
}

// itemSchema returns the schema of a list's items, or nil.
func itemSchema(schema *spec.Schema) *spec.Schema {
	if schema.Items == nil {
		return nil
	}
	return schema.Items.Schema
}

// valueSchema returns the schema of a map's values, or nil.
func valueSchema(schema *spec.Schema) *spec.Schema {
	if schema.AdditionalProperties == nil {
		return nil
	}
	return schema.AdditionalProperties.Schema
}

// schemaAt returns the schema of the field at a path such as "spec.rules[0].action", or nil.
func schemaAt(schema *spec.Schema, path string) *spec.Schema {
	for step := range strings.SplitSeq(dotted(path), ".") {
		if property, ok := schema.Properties[step]; ok {
			schema = &property
		} else {
			schema = cmp.Or(itemSchema(schema), valueSchema(schema))
		}
		if schema == nil {
			return nil
		}
	}
	return schema
}
