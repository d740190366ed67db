// Package strip takes out of an object whatever could hold a secret.
//
// It works by an allow-list, so that a field which a later API adds is left out
// until someone decides otherwise. Numbers, switches, quantities, times and
// enumerations stay. Free text stays only in the fields of allowed.go.
package strip

import (
	"maps"
	"reflect"
	"strings"
	"sync"

	"github.com/go-json-experiment/json"
	jsonv1 "github.com/go-json-experiment/json/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/runtime"

	"github.com/willrun/willrun/api/v1alpha1"
	"github.com/willrun/willrun/internal/cluster"
	"github.com/willrun/willrun/internal/kinds"
	"github.com/willrun/willrun/internal/workload"
)

// Object strips an object in place.
func Object(object kinds.Object) {
	switch object := object.(type) {
	case *corev1.ConfigMap:
		cluster.KeepKeysOnly(object)
		walk(reflect.ValueOf(&object.ObjectMeta))
		return
	case *corev1.Secret:
		*object = corev1.Secret{ObjectMeta: object.ObjectMeta}
		cluster.KeepMetadataOnly(object)
	case *v1alpha1.Policy:
		object.Status.Conditions = nil
	case *corev1.Node:
		// The rest names images, volumes and addresses, and is most of a node's size.
		object.Status = corev1.NodeStatus{
			Capacity: object.Status.Capacity, Allocatable: object.Status.Allocatable, Conditions: object.Status.Conditions,
			NodeInfo: corev1.NodeSystemInfo{KubeletVersion: object.Status.NodeInfo.KubeletVersion},
		}
	}
	if raw := rawStatus(object); raw != nil && raw.Raw != nil {
		status, _ := json.Marshal(workload.StatusOf(object)) // It is all plain strings.
		defer func() { *raw = runtime.RawExtension{Raw: status} }()
	}
	walk(reflect.ValueOf(object))
}

// Copy returns an object as a snapshot would hold it, which is all that can be compared with a stored one there.
func Copy(object kinds.Object) kinds.Object {
	// What was decoded from JSON survives another round.
	data, _ := jsonv1.Marshal(object)
	stripped := kinds.Of(object).New()
	_ = json.Unmarshal(data, stripped)
	Object(stripped)
	return stripped
}

// rawStatus returns the status of an operator's kind that holds it as JSON, or nil.
func rawStatus(object kinds.Object) *runtime.RawExtension {
	if field := reflect.ValueOf(object).Elem().FieldByName("Status"); field.IsValid() {
		raw, _ := field.Addr().Interface().(*runtime.RawExtension)
		return raw
	}
	return nil
}

// walk strips the structs within a value.
func walk(value reflect.Value) {
	switch value.Kind() {
	case reflect.Pointer:
		if !value.IsNil() {
			walk(value.Elem())
		}
	case reflect.Slice, reflect.Array:
		for i := range value.Len() {
			walk(value.Index(i))
		}
	case reflect.Map:
		for key, item := range value.Seq2() {
			changed := reflect.New(item.Type()).Elem()
			changed.Set(item)
			walk(changed)
			value.SetMapIndex(key, changed)
		}
	case reflect.Struct:
		for i, fate := range fatesOf(value.Type()) {
			switch field := value.Field(i); fate {
			case enter:
				walk(field)
			case filterAnnotations:
				maps.DeleteFunc(field.Interface().(map[string]string), func(key, _ string) bool { return !isRead(key) })
			case dropMessage:
				if !keepsMessage(value.Addr().Interface()) {
					field.SetZero()
				}
			case drop:
				field.SetZero()
			case keep:
			}
		}
	}
}

// A fate is what becomes of a field.
type fate int

const (
	drop fate = iota
	keep
	enter
	filterAnnotations
	dropMessage
)

var fates sync.Map // From a struct type to the fate of each of its fields.

func fatesOf(owner reflect.Type) []fate {
	if known, ok := fates.Load(owner); ok {
		return known.([]fate)
	}
	list := make([]fate, owner.NumField())
	for i := range list {
		list[i] = fateOf(owner, owner.Field(i))
	}
	fates.Store(owner, list)
	return list
}

func fateOf(owner reflect.Type, field reflect.StructField) fate {
	name, _, _ := strings.Cut(field.Tag.Get("json"), ",")
	item := field.Type
	for item.Kind() == reflect.Pointer || item.Kind() == reflect.Slice || item.Kind() == reflect.Map {
		item = item.Elem()
	}
	switch {
	case !field.IsExported(), isHarmless(item):
		return keep
	case isUnsafe(item):
		return drop
	case item.Kind() == reflect.Struct:
		return enter
	case name == "annotations" && field.Type == reflect.TypeFor[map[string]string]():
		return filterAnnotations
	case name == "message":
		return dropMessage
	case item == reflect.TypeFor[string]() && !isAllowed(owner, name), item.Kind() == reflect.Uint8, item.Kind() == reflect.Interface:
		return drop
	}
	return keep
}
