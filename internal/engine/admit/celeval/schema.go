package celeval

import (
	"encoding/json"
	"reflect"
	"slices"
	"strings"
	"sync"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"sigs.k8s.io/structured-merge-diff/v6/schema"
	"sigs.k8s.io/structured-merge-diff/v6/typed"
)

// converter is the merge schema of a built-in type. It is read from the type's tags, since the generated one comes
// with the apply configurations of every API group. A test compares the two.
type converter struct{ typed.ParseableType }

var converters sync.Map

func converterFor(goType reflect.Type) converter {
	if known, ok := converters.Load(goType); ok {
		return known.(converter)
	}
	root := typeRef(goType)
	if goType == reflect.TypeFor[metav1.PartialObjectMetadata]() {
		root.Inlined.Map.ElementType = anyValue()
	}
	c := converter{typed.ParseableType{Schema: &schema.Schema{}, TypeRef: root}}
	converters.Store(goType, c)
	return c
}

func (c converter) ObjectToTyped(object runtime.Object, options ...typed.ValidationOptions) (*typed.TypedValue, error) {
	return c.FromUnstructured(object.(*unstructured.Unstructured).Object, options...)
}

func (converter) TypedToObject(value *typed.TypedValue) (runtime.Object, error) {
	object, _ := value.AsValue().Unstructured().(map[string]any)
	return &unstructured.Unstructured{Object: object}, nil
}

// These are what the markers structType, mapType, listType and listMapKey say beyond the tags.
var (
	atomicStructs = []string{
		"ConfigMapKeySelector", "FileKeySelector", "LabelSelector", "LocalObjectReference", "NodeSelector",
		"NodeSelectorTerm", "ObjectFieldSelector", "OwnerReference", "ResourceFieldSelector", "SecretKeySelector",
		"TypedLocalObjectReference", "EvictionResponder",
	}
	atomicMaps = []string{"nodeSelector", "selector"}
	sets       = []string{"BindMountOptions", "Finalizers"}
	listKeys   = map[string][]string{
		"ContainerPort":            {"containerPort", "protocol"},
		"ResourceClaim":            {"name"},
		"TopologySpreadConstraint": {"topologyKey", "whenUnsatisfiable"},
	}
)

// anyValue is an atomic value of any shape.
func anyValue() schema.TypeRef {
	list, object := &schema.List{ElementRelationship: schema.Atomic}, &schema.Map{ElementRelationship: schema.Atomic}
	ref := schema.TypeRef{Inlined: schema.Atom{Scalar: new(schema.Untyped), List: list, Map: object}}
	list.ElementType, object.ElementType = ref, ref
	return ref
}

func typeRef(t reflect.Type) (ref schema.TypeRef) {
	switch {
	case t.Kind() == reflect.Pointer:
		return typeRef(t.Elem())
	case t == reflect.TypeFor[metav1.FieldsV1]():
		return anyValue()
	case reflect.PointerTo(t).Implements(reflect.TypeFor[json.Marshaler]()):
		ref.Inlined.Scalar = new(schema.Untyped)
	case t.Kind() == reflect.Struct:
		ref.Inlined.Map = &schema.Map{Fields: fieldsOf(t)}
		if slices.Contains(atomicStructs, t.Name()) {
			ref.Inlined.Map.ElementRelationship = schema.Atomic
		}
	case t.Kind() == reflect.Map:
		ref.Inlined.Map = &schema.Map{ElementType: typeRef(t.Elem())}
	case t.Kind() == reflect.Slice:
		ref.Inlined.List = &schema.List{ElementType: typeRef(t.Elem()), ElementRelationship: schema.Atomic}
	default:
		ref.Inlined.Scalar = new(schema.Untyped)
	}
	return ref
}

func fieldsOf(t reflect.Type) (fields []schema.StructField) {
	for f := range t.Fields() {
		name, _, _ := strings.Cut(f.Tag.Get("json"), ",")
		if name == "" {
			fields = append(fields, fieldsOf(f.Type)...)
			continue
		}
		field := schema.StructField{Name: name, Type: typeRef(f.Type)}
		switch atom := field.Type.Inlined; {
		case f.Type.Kind() == reflect.Slice:
			setMergeKeys(atom.List, f)
		case f.Type.Kind() == reflect.Map && slices.Contains(atomicMaps, name):
			atom.Map.ElementRelationship = schema.Atomic
		case t.Name() == "ContainerPort" && name == "protocol":
			field.Default = "TCP"
		}
		fields = append(fields, field)
	}
	return fields
}

func setMergeKeys(list *schema.List, f reflect.StructField) {
	list.Keys = listKeys[f.Type.Elem().Name()]
	if key := f.Tag.Get("patchMergeKey"); list.Keys == nil && key != "" {
		list.Keys = []string{key}
	}
	if list.Keys != nil || slices.Contains(sets, f.Name) {
		list.ElementRelationship = schema.Associative
	}
}
