//go:build integration

package upstream

import (
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"k8s.io/apiextensions-apiserver/pkg/apis/apiextensions"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	structural "k8s.io/apiextensions-apiserver/pkg/apiserver/schema"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema/cel"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema/defaulting"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema/listtype"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema/pruning"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/validation"
	"k8s.io/apimachinery/pkg/runtime"
	utiljson "k8s.io/apimachinery/pkg/util/json"
	celconfig "k8s.io/apiserver/pkg/apis/cel"
	"sigs.k8s.io/yaml"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func parse(text []byte) (object tree) {
	must(0, utiljson.Unmarshal(text, &object))
	return object
}

// definition is the stored version of a CRD, in the forms that the API server uses.
type definition struct {
	schema  *structural.Structural
	openAPI validation.SchemaValidator
	rules   *cel.Validator
}

// program is one release of upstream's code, with its CRDs by kind.
type program struct {
	in          *json.Encoder
	out         *json.Decoder
	definitions map[string]definition
}

func start(t *testing.T, name string, arguments []string) *program {
	folder := os.Getenv("WILLRUN_UPSTREAM")
	if folder == "" {
		t.Skip(`WILLRUN_UPSTREAM names no folder of upstream's programs: run "make differential-upstream"`)
	}
	command := exec.CommandContext(t.Context(), filepath.Join(folder, name), arguments...)
	command.Stderr = os.Stderr
	p := &program{
		json.NewEncoder(must(command.StdinPipe())), json.NewDecoder(must(command.StdoutPipe())), map[string]definition{},
	}
	must(0, command.Start())
	t.Cleanup(func() { _ = command.Wait() })
	for _, file := range must(filepath.Glob(filepath.Join(folder, name+".crds", "*.yaml"))) {
		var crd apiextensionsv1.CustomResourceDefinition
		must(0, yaml.Unmarshal(must(os.ReadFile(file)), &crd))
		for _, version := range crd.Spec.Versions {
			if version.Storage {
				p.definitions[crd.Spec.Names.Kind] = compile(version.Schema.OpenAPIV3Schema)
			}
		}
	}
	return p
}

func compile(written *apiextensionsv1.JSONSchemaProps) definition {
	var props apiextensions.JSONSchemaProps
	must(0, apiextensionsv1.Convert_v1_JSONSchemaProps_To_apiextensions_JSONSchemaProps(written, &props, nil))
	schema := must(structural.NewStructural(&props))
	openAPI, _, err := validation.NewSchemaValidator(&props)
	return definition{schema, must(openAPI, err), cel.NewValidator(schema, true, celconfig.PerCallLimit)}
}

// ask takes an object the way that it goes in a cluster: the CRD's defaults, upstream's code, the CRD's checks.
func (p *program) ask(t *testing.T, object tree) (refusal string, fitsCRD bool) {
	object = runtime.DeepCopyJSON(object)
	kind, _ := object["kind"].(string)
	crd, hasCRD := p.definitions[kind]
	if hasCRD {
		// kubectl has the server refuse unknown fields.
		tracked := structural.UnknownFieldPathOptions{TrackUnknownFieldPaths: true}
		if len(pruning.PruneWithOptions(object, crd.schema, true, tracked)) > 0 {
			return "", false
		}
		defaulting.Default(object, crd.schema)
	}
	var reply struct {
		Object  json.RawMessage
		Refusal string
	}
	must(0, p.in.Encode(object))
	must(0, p.out.Decode(&reply))
	if !hasCRD {
		return reply.Refusal, true
	}
	object = parse(reply.Object)
	defaulting.PruneNonNullableNullsWithoutDefaults(object, crd.schema)
	defaulting.Default(object, crd.schema)
	problems := append(validation.ValidateCustomResource(nil, object, crd.openAPI),
		listtype.ValidateListSetsAndMaps(nil, crd.schema, object)...)
	if len(problems) == 0 {
		problems, _ = crd.rules.Validate(t.Context(), nil, crd.schema, object, nil, celconfig.RuntimeCELCostBudget)
	}
	return reply.Refusal, len(problems) == 0
}
