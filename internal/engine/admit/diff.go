package admit

import (
	"reflect"
	"slices"

	"k8s.io/apimachinery/pkg/util/sets"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/willrun/willrun/internal/engine/admit/celeval"
	"github.com/willrun/willrun/internal/workload"
)

// diff returns an origin for each part of after that is new, changed, moved or gone. Its Written is the path in
// before, and its Why is set unless the part has only moved.
func diff(before, after map[string]any) []workload.Origin {
	var d differ
	d.maps(before, after, nil, nil, "")
	return d.origins
}

type differ struct{ origins []workload.Origin }

const changed = "changed"

func (d *differ) values(before, after any, was, at *field.Path, name string) {
	oldMap, wasMap := before.(map[string]any)
	newMap, isMap := after.(map[string]any)
	oldList, wasList := before.([]any)
	newList, isList := after.([]any)
	switch {
	case isMap && (wasMap || before == nil) || wasMap && after == nil:
		d.maps(oldMap, newMap, was, at, name)
	case isList && (wasList || before == nil) || wasList && after == nil:
		d.lists(oldList, newList, was, at)
	case !reflect.DeepEqual(before, after):
		d.origins = append(d.origins, workload.Origin{InPod: at.String(), Written: was, Why: changed})
	}
}

func (d *differ) maps(before, after map[string]any, was, at *field.Path, name string) {
	for _, key := range sets.List(sets.KeySet(before).Union(sets.KeySet(after))) {
		d.values(before[key], after[key], celeval.Child(was, name, key), celeval.Child(at, name, key), key)
	}
}

// lists pairs items by their name, or else by their whole value.
func (d *differ) lists(before, after []any, was, at *field.Path) {
	paired := sets.Set[int]{}
	for i, item := range after {
		from := slices.IndexFunc(before, func(old any) bool { return reflect.DeepEqual(old, item) })
		if name := nameOf(item); from < 0 && name != "" {
			from = slices.IndexFunc(before, func(old any) bool { return nameOf(old) == name })
		}
		if from < 0 {
			d.origins = append(d.origins, workload.Origin{InPod: at.Index(i).String(), Written: was, Added: true, Why: changed})
			continue
		}
		paired.Insert(from)
		if from != i {
			d.origins = append(d.origins, workload.Origin{InPod: at.Index(i).String(), Written: was.Index(from)})
		}
		d.values(before[from], item, was.Index(from), at.Index(i), "")
	}
	for i := range before {
		isKept := func(item any) bool { return reflect.DeepEqual(item, before[i]) }
		if !paired.Has(i) && !slices.ContainsFunc(after, isKept) {
			gone := at.Index(len(after)).String()
			d.origins = append(d.origins, workload.Origin{InPod: gone, Written: was, Added: true, Why: changed})
		}
	}
}

func nameOf(item any) string {
	fields, _ := item.(map[string]any)
	name, _ := fields["name"].(string)
	return name
}

// changedFields returns, as they were written, the fields and lists that have changed.
func changedFields(origins []workload.Origin) (paths []string) {
	for _, origin := range origins {
		if path := origin.Written.String(); origin.Why != "" && !slices.Contains(paths, path) {
			paths = append(paths, path)
		}
	}
	return paths
}
