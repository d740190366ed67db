package main

import (
	"errors"
	"os"
	"path/filepath"
	"strings"

	"github.com/go-json-experiment/json"
)

// schema is the part of an OpenAPI definition that validates. Descriptions are dropped, which helps the peer.
type schema struct {
	Ref        string             `json:"$ref,omitempty"`
	Type       any                `json:"type,omitempty"`
	Required   []string           `json:"required,omitempty"`
	Properties map[string]*schema `json:"properties,omitempty"`
	Items      *schema            `json:"items,omitempty"`
	// Additional is a schema in the source, and false where no other field is allowed.
	Additional any `json:"additionalProperties,omitzero"`
}

var benchedKinds = []string{
	"batch.v1.Job", "batch.v1.CronJob", "apps.v1.Deployment", "apps.v1.StatefulSet",
	"core.v1.Pod", "core.v1.Service", "core.v1.ConfigMap",
}

// writeSchemas makes the strict, self-contained schemas that kubeconform would download.
func writeSchemas(folder string) error {
	var document struct {
		Definitions map[string]*schema `json:"definitions"`
	}
	data, err := os.ReadFile(*openAPI)
	if err := errors.Join(err, json.Unmarshal(data, &document), os.Mkdir(folder, 0o755)); err != nil {
		return err
	}
	var inline func(schema) *schema
	inline = func(s schema) *schema {
		if name := filepath.Base(s.Ref); strings.HasSuffix(name, ".Quantity") || strings.HasSuffix(name, ".IntOrString") {
			return &schema{Type: []string{"string", "number"}}
		} else if s.Ref != "" {
			return inline(*document.Definitions[name])
		}
		if values, ok := s.Additional.(map[string]any); ok && values["$ref"] != nil {
			s.Additional = inline(schema{Ref: values["$ref"].(string)})
		}
		if s.Items != nil {
			s.Items = inline(*s.Items)
		}
		if written := s.Properties; written != nil {
			s.Properties = map[string]*schema{}
			s.Additional = false
			for name, property := range written {
				s.Properties[name] = inline(*property)
			}
		}
		return &s
	}
	for _, kind := range benchedKinds {
		data, err := json.Marshal(inline(schema{Ref: "io.k8s.api." + kind}))
		name := strings.ToLower(filepath.Ext(kind)[1:]) + ".json"
		if err := errors.Join(err, os.WriteFile(filepath.Join(folder, name), data, 0o644)); err != nil {
			return err
		}
	}
	return nil
}
