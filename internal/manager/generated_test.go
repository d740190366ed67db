package manager_test

import (
	"maps"
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"

	admissionregistrationv1 "k8s.io/api/admissionregistration/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"sigs.k8s.io/randfill"
	"sigs.k8s.io/yaml"

	"github.com/willrun/willrun/api/v1alpha1"
	"github.com/willrun/willrun/internal/kinds"
	"github.com/willrun/willrun/internal/manager/mirror"
	"github.com/willrun/willrun/internal/manager/webhook"
)

const regenerate = `; run "make generate"`

// shipped decodes the first object of a kind in the plain manifest.
func shipped[T any](t *testing.T) (object T) {
	manifest, err := os.ReadFile("../../deploy/willrun.yaml")
	if err != nil {
		t.Fatal(err)
	}
	for document := range strings.SplitSeq(string(manifest), "\n---\n") {
		if strings.Contains(document, "\nkind: "+reflect.TypeFor[T]().Name()+"\n") {
			if err := yaml.UnmarshalStrict([]byte(document), &object); err != nil {
				t.Fatal(err)
			}
			return object
		}
	}
	t.Fatalf("the manifest has no %T", object)
	return object
}

func TestTheManifestCoversEveryKind(t *testing.T) {
	granted := shipped[rbacv1.ClusterRole](t).Rules
	asked := shipped[admissionregistrationv1.ValidatingWebhookConfiguration](t).Webhooks[0].Rules
	for _, versions := range mirror.Watched() {
		if !slices.ContainsFunc(granted, func(rule rbacv1.PolicyRule) bool {
			return rule.APIGroups[0] == versions[0].Group && slices.Contains(rule.Resources, versions[0].Resource) &&
				slices.Contains(rule.Verbs, "watch")
		}) {
			t.Errorf("the manager may not watch %s"+regenerate, versions[0].Resource)
		}
	}
	for _, kind := range kinds.All() {
		covers := func(rule admissionregistrationv1.RuleWithOperations) bool {
			return rule.APIGroups[0] == kind.Group && rule.APIVersions[0] == kind.Version &&
				slices.Contains(rule.Resources, kind.Resource)
		}
		if webhook.Judges(kind) != slices.ContainsFunc(asked, covers) {
			t.Errorf("the webhook's rules are wrong about %s"+regenerate, kind.GroupVersionKind)
		}
	}
}

func TestTheCRDHasTheFieldsOfTheType(t *testing.T) {
	var compare func(path string, goType reflect.Type, schema apiextensionsv1.JSONSchemaProps)
	compare = func(path string, goType reflect.Type, schema apiextensionsv1.JSONSchemaProps) {
		for goType.Kind() == reflect.Pointer {
			goType = goType.Elem()
		}
		_, custom := reflect.PointerTo(goType).MethodByName("UnmarshalJSON")
		if custom || schema.XPreserveUnknownFields != nil {
			return
		}
		want := map[reflect.Kind]string{
			reflect.Struct: "object", reflect.Map: "object", reflect.Slice: "array", reflect.String: "string",
			reflect.Bool: "boolean",
			reflect.Int:  "integer", reflect.Int32: "integer", reflect.Int64: "integer", reflect.Float64: "number",
		}[goType.Kind()]
		switch {
		case schema.Type != want:
			t.Errorf("%s is %q in the CRD, and %s in Go"+regenerate, path, schema.Type, goType)
		case goType.Kind() == reflect.Slice:
			compare(path+"[]", goType.Elem(), *schema.Items.Schema)
		case goType.Kind() == reflect.Map:
			compare(path+"[]", goType.Elem(), *schema.AdditionalProperties.Schema)
		case goType.Kind() == reflect.Struct:
			extra := maps.Clone(schema.Properties)
			for _, field := range reflect.VisibleFields(goType) {
				if name, _, _ := strings.Cut(field.Tag.Get("json"), ","); name != "" && name != "-" {
					compare(path+"."+name, field.Type, schema.Properties[name])
					delete(extra, name)
				}
			}
			for name := range extra {
				t.Errorf("%s.%s is only in the CRD"+regenerate, path, name)
			}
		}
	}
	root := shipped[apiextensionsv1.CustomResourceDefinition](t).Spec.Versions[0].Schema.OpenAPIV3Schema
	compare("spec", reflect.TypeFor[v1alpha1.PolicySpec](), root.Properties["spec"])
	compare("status", reflect.TypeFor[v1alpha1.PolicyStatus](), root.Properties["status"])
}

func TestADeepCopySharesNothing(t *testing.T) {
	var shares func(path string, a, b reflect.Value)
	shares = func(path string, a, b reflect.Value) {
		switch kind := a.Kind(); {
		case kind == reflect.Struct:
			for field := range a.Type().Fields() {
				if field.IsExported() {
					shares(path+"."+field.Name, a.FieldByIndex(field.Index), b.FieldByIndex(field.Index))
				}
			}
		case kind != reflect.Pointer && kind != reflect.Map && kind != reflect.Slice || a.IsNil():
		case a.Pointer() == b.Pointer():
			t.Errorf("%s is shared"+regenerate, path)
		case kind == reflect.Pointer:
			shares(path, a.Elem(), b.Elem())
		case kind == reflect.Slice:
			shares(path, a.Index(0), b.Index(0))
		}
	}
	var spec v1alpha1.PolicySpec
	randfill.NewWithSeed(1).NilChance(0).NumElements(1, 1).Fill(&spec)
	shares("spec", reflect.ValueOf(spec), reflect.ValueOf(*spec.DeepCopy()))
}
