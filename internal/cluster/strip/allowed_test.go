package strip

import (
	"reflect"
	"strings"
	"testing"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/willrun/willrun/internal/kinds"
)

func TestTextThatKubernetesAddsStaysOut(t *testing.T) {
	// Neither a name that is kept elsewhere, nor the type of an enumeration, lets a new field in.
	for _, added := range []reflect.StructField{
		{Tag: `json:"path"`, Type: reflect.TypeFor[string]()},
		{Tag: `json:"values"`, Type: reflect.TypeFor[[]string]()},
		{Tag: `json:"mode"`, Type: reflect.TypeFor[*corev1.PullPolicy]()},
	} {
		if got := actionOf(reflect.TypeFor[corev1.Container](), added); got != drop {
			t.Errorf("a new field %s has the action %d", added.Tag, got)
		}
	}
}

func TestEachKeptFieldExists(t *testing.T) {
	existing, seen := sets.New[string](), sets.New[reflect.Type]()
	var visit func(reflect.Type)
	visit = func(owner reflect.Type) {
		switch kind := owner.Kind(); {
		case kind == reflect.Pointer || kind == reflect.Slice || kind == reflect.Map:
			visit(owner.Elem())
		case kind == reflect.Struct && !seen.Has(owner):
			seen.Insert(owner)
			for field := range owner.Fields() {
				name, _, _ := strings.Cut(field.Tag.Get("json"), ",")
				existing.Insert(owner.PkgPath() + "." + owner.Name() + "." + name)
				visit(field.Type)
			}
		}
	}
	for _, kind := range kinds.All() {
		visit(kind.Type)
	}
	if stale := upstreamFields().Difference(existing); len(stale) > 0 {
		t.Errorf("kept.txt names %v, which no kind has", sets.List(stale))
	}
}
