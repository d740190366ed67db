package kubernetes

import (
	"path"
	"reflect"
	"strings"
	"sync"
)

// offByDefault stands for the version of a feature gate that none has turned on by default yet.
const offByDefault = newestMinor + 1

// fieldVersion says, in minor versions, how recent an API field is. The zero value is that of an old field.
type fieldVersion struct {
	// added is the first version that has the field, or 0. Strict validation refuses it before.
	added int
	// enabled is the first version that keeps it by default. Before, the server drops it without validating it.
	enabled int
}

var fieldVersions = sync.OnceValue(recentFields)

// versionOf looks up a field of a struct of k8s.io/api, by its JSON name.
func versionOf(owner reflect.Type, name string) fieldVersion {
	group, version := path.Split(owner.PkgPath())
	return fieldVersions()[path.Base(group)+"/"+version+"."+owner.Name()+"."+name]
}

// fieldTree has the fields of a struct that are recent, or lead to a recent one. Walking it skips all the others.
type fieldTree struct {
	fields []treeField
	// newest is the latest version in which a field at any depth is enabled.
	newest int
}

type treeField struct {
	index int
	// name is empty for an inlined struct.
	name    string
	version fieldVersion
	below   *fieldTree
}

var fieldTrees sync.Map

// treeOf returns the tree of a struct of k8s.io/api, or of a pointer to or a slice of one. Those are not recursive.
func treeOf(t reflect.Type) *fieldTree {
	for t.Kind() == reflect.Pointer || t.Kind() == reflect.Slice {
		t = t.Elem()
	}
	if t.Kind() != reflect.Struct || !strings.HasPrefix(t.PkgPath(), "k8s.io/api/") {
		return &noFields
	}
	if cached, ok := fieldTrees.Load(t); ok {
		return cached.(*fieldTree)
	}
	tree := &fieldTree{}
	for i := range t.NumField() {
		name := jsonName(t.Field(i))
		if name == "status" {
			continue
		}
		field := treeField{index: i, name: name, version: versionOf(t, name), below: treeOf(t.Field(i).Type)}
		if newest := max(field.version.enabled, field.below.newest); newest > 0 {
			tree.fields = append(tree.fields, field)
			tree.newest = max(tree.newest, newest)
		}
	}
	fieldTrees.Store(t, tree)
	return tree
}

var noFields fieldTree

// eachRecentField visits the fields that are set in an API struct and that the minor version does not keep by default.
func eachRecentField(at fieldRef, object any, minor int, visit func(fieldRef, fieldVersion)) {
	treeOf(reflect.TypeOf(object)).walk(at, reflect.ValueOf(object), minor, visit)
}

func (t *fieldTree) walk(at fieldRef, value reflect.Value, minor int, visit func(fieldRef, fieldVersion)) {
	if t.newest <= minor {
		return
	}
	value = reflect.Indirect(value)
	for _, field := range t.fields {
		inner := value.Field(field.index)
		// IsZero is slow for a large struct, and walking an empty one finds nothing.
		isLeafOrIndirect := inner.Kind() != reflect.Struct || field.version.enabled > 0
		if isLeafOrIndirect && inner.IsZero() {
			continue
		}
		if field.version.enabled > minor {
			visit(at.child(field.name), field.version)
		}
		switch {
		case inner.Kind() == reflect.Slice:
			for i := range inner.Len() {
				field.below.walk(at.item(field.name, i), inner.Index(i), minor, visit)
			}
		case field.name == "":
			field.below.walk(at, inner, minor, visit)
		default:
			field.below.walk(at.child(field.name), inner, minor, visit)
		}
	}
}
