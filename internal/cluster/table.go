package cluster

import (
	"cmp"
	"maps"
	"reflect"
	"slices"

	"github.com/willrun/willrun/internal/kinds"
)

type key struct{ namespace, name string }

func keyOf(object kinds.Object) key { return key{object.GetNamespace(), object.GetName()} }

func (k key) compare(other key) int {
	return cmp.Or(cmp.Compare(k.namespace, other.namespace), cmp.Compare(k.name, other.name))
}

// table holds the objects of one kind.
type table struct {
	byName      map[key]kinds.Object
	sorted      []kinds.Object
	byNamespace map[string][]kinds.Object
	indexes     memo[reflect.Type, any]
	// written are the inputs that are laid over the stored objects, if any.
	written map[key]kinds.Object
}

var emptyTable table

// newTable takes ownership of byName.
func newTable(byName map[key]kinds.Object) *table {
	t := &table{byName: byName, byNamespace: map[string][]kinds.Object{}}
	for _, k := range slices.SortedFunc(maps.Keys(byName), key.compare) {
		t.sorted = append(t.sorted, byName[k])
		t.byNamespace[k.namespace] = append(t.byNamespace[k.namespace], byName[k])
	}
	return t
}

// changedInPlace returns the table with some objects put, or deleted where they are nil. It reuses t's memory.
func (t *table) changedInPlace(objects map[key]kinds.Object) *table {
	next := &table{byName: t.byName, sorted: t.sorted, byNamespace: t.byNamespace, written: t.written}
	for k, object := range objects {
		next.sorted = withObject(next.sorted, k, object)
		next.byNamespace[k.namespace] = withObject(next.byNamespace[k.namespace], k, object)
		if next.byName[k] = object; object == nil {
			delete(next.byName, k)
		}
	}
	return next
}

func withObject(sorted []kinds.Object, k key, object kinds.Object) []kinds.Object {
	at, found := slices.BinarySearchFunc(sorted, k, func(other kinds.Object, k key) int { return keyOf(other).compare(k) })
	end := at
	if found {
		end++
	}
	if object == nil {
		return slices.Delete(sorted, at, end)
	}
	return slices.Replace(sorted, at, end, object)
}

// Indexed is Derived for a T that is made of all objects of kind K alone. It is computed once for all views that have
// the same ones, so a change of pods costs nothing. It records no read.
func Indexed[K, T any](v *View, build func([]*K) T) T {
	t := v.table(kinds.For[K]())
	return t.indexes.get(reflect.TypeFor[T](), func() any {
		return build(slices.Collect(List[K](v.Unrecorded(), "")))
	}).(T)
}

func (t *table) in(namespace string) []kinds.Object {
	if namespace == "" {
		return t.sorted
	}
	return t.byNamespace[namespace]
}

type tableOfKind struct {
	kind  *kinds.Kind
	table *table
}

// table returns the cluster's objects of a kind, with the inputs laid over them.
func (v *View) table(kind *kinds.Kind) *table {
	stored := cmp.Or(v.tables[kind], &emptyTable)
	if v.inputs == nil {
		return stored
	}
	inputs := v.inputs(kind)
	if len(inputs) == 0 {
		return stored
	}
	return v.merged.get(tableOfKind{kind, stored}, func() *table {
		byName := make(map[key]kinds.Object, len(stored.byName)+len(inputs))
		maps.Copy(byName, stored.byName)
		written := make(map[key]kinds.Object, len(inputs))
		for _, object := range inputs {
			k := keyOf(object)
			written[k], byName[k] = object, applied(object, stored.byName[k])
		}
		merged := newTable(byName)
		merged.written = written
		return merged
	})
}

// followMerged changes the merged table of a kind in place, as the stored one has been changed from before to after.
func (v *View) followMerged(kind *kinds.Kind, before, after *table, stored map[key]kinds.Object) {
	merged, ok := v.merged.take(tableOfKind{kind, before})
	if !ok {
		return
	}
	objects := maps.Clone(stored)
	for k, object := range stored {
		if written := merged.written[k]; written != nil {
			objects[k] = applied(written, object)
		}
	}
	next := merged.changedInPlace(objects)
	v.merged.get(tableOfKind{kind, after}, func() *table { return next })
}
