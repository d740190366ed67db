package celeval

import (
	"maps"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/google/cel-go/common/types"
	"github.com/google/cel-go/common/types/ref"
	"github.com/google/cel-go/common/types/traits"
	"k8s.io/apimachinery/pkg/util/validation/field"
)

// Value is an object as JSON has it, with what is not known of it. Without Data it is null.
type Value struct {
	Data    map[string]any
	Unknown Mask
}

// unknown is CEL's own third truth value: "false && unknown" is false, and "true && unknown" is unknown.
var unknown ref.Val = types.NewUnknown(0, nil)

// reads is what one expression has looked at.
type reads struct {
	// tainted is set once it has used, as a whole, a list or map of which a part is not known.
	tainted bool
	// last is the field of the object that it read last. Where it fails, that is nearly always the one to blame.
	last step
}

// step is a field or item within a place.
type step struct {
	in  *place
	key string
}

// place is a list or map within a Value.
type place struct {
	step
	mask             Mask
	reads            *reads
	isList, inObject bool
}

func (v Value) wrap(r *reads, isObject bool) ref.Val {
	if v.Data == nil && !v.Unknown.hidesAll() {
		return types.NullValue
	}
	return wrap(v.Data, place{mask: v.Unknown, reads: r, inObject: isObject})
}

func wrap(data any, at place) ref.Val {
	if at.mask.hidesAll() {
		return unknown
	}
	switch data := data.(type) {
	case map[string]any:
		return &maskedMap{Mapper: types.NewStringInterfaceMap(types.DefaultTypeAdapter, data), place: at, data: data}
	case []any:
		at.isList = true
		return &maskedList{Lister: types.NewDynamicList(types.DefaultTypeAdapter, data), place: at, data: data}
	}
	return types.DefaultTypeAdapter.NativeToValue(data)
}

func (p *place) read(key string) {
	if p.inObject {
		p.reads.last = step{p, key}
	}
}

func (p *place) child(key string, data any) ref.Val {
	return wrap(data, place{step: step{p, key}, mask: p.mask.below(key), reads: p.reads, inObject: p.inObject})
}

func (p *place) useWhole() { p.reads.tainted = p.reads.tainted || len(p.mask) > 0 }

func (p *place) useSize() { p.reads.tainted = p.reads.tainted || p.mask.isOpen() }

func (p *place) compare(other ref.Val) {
	p.useWhole()
	if masked, ok := other.(interface{ useWhole() }); ok {
		masked.useWhole()
	}
}

func (s step) path() *field.Path {
	if s.in == nil {
		return nil
	}
	if s.in.isList {
		index, _ := strconv.Atoi(s.key)
		return s.in.path().Index(index)
	}
	return Child(s.in.path(), s.in.key, s.key)
}

var mapFields = []string{
	"labels", "annotations", "nodeSelector", "matchLabels", "limits", "requests", "overhead", "data",
}

// Child returns the path of a key within the field called name. Without a schema, names tell maps from structs.
func Child(parent *field.Path, name, key string) *field.Path {
	if parent != nil && (slices.Contains(mapFields, name) || strings.ContainsAny(key, "./[]")) {
		return parent.Key(key)
	}
	return parent.Child(key)
}

// maskedMap is a map that answers unknown for the keys that are not known.
type maskedMap struct {
	traits.Mapper
	place
	data map[string]any
	// found keeps what was wrapped, since most policies read the same few fields.
	found map[string]ref.Val
}

func (m *maskedMap) Find(key ref.Val) (ref.Val, bool) {
	text, ok := key.(types.String)
	if key == unknown {
		return unknown, true
	} else if !ok {
		return m.Mapper.Find(key)
	}
	name := string(text)
	m.read(name)
	if value, ok := m.found[name]; ok {
		return value, true
	}
	data, ok := m.data[name]
	if !ok && m.mask.mayAdd(name) {
		return unknown, true
	} else if !ok {
		return nil, false
	}
	if m.found == nil {
		m.found = map[string]ref.Val{}
	}
	m.found[name] = m.child(name, data)
	return m.found[name], true
}

func (m *maskedMap) Get(key ref.Val) ref.Val {
	if value, ok := m.Find(key); ok {
		return value
	}
	return m.Mapper.Get(key)
}

func (m *maskedMap) Contains(key ref.Val) ref.Val {
	value, ok := m.Find(key)
	if value == unknown && m.Mapper.Contains(key) != types.True {
		return unknown
	}
	return types.Bool(ok)
}

func (m *maskedMap) Iterator() traits.Iterator {
	keys := make([]ref.Val, 0, len(m.data)+1)
	for _, key := range slices.Sorted(maps.Keys(m.data)) {
		keys = append(keys, types.String(key))
	}
	if m.mask.isOpen() {
		keys = append(keys, unknown)
	}
	return types.NewRefValList(types.DefaultTypeAdapter, keys).Iterator()
}

func (m *maskedMap) Size() ref.Val {
	m.useSize()
	return m.Mapper.Size()
}

func (m *maskedMap) Equal(other ref.Val) ref.Val {
	m.compare(other)
	return m.Mapper.Equal(other)
}

func (m *maskedMap) Value() any {
	m.useWhole()
	return m.Mapper.Value()
}

func (m *maskedMap) ConvertToNative(to reflect.Type) (any, error) {
	m.useWhole()
	return m.Mapper.ConvertToNative(to)
}

// maskedList is a list that ends in one unknown item where it may have more.
type maskedList struct {
	traits.Lister
	place
	data  []any
	items traits.Lister
}

func (l *maskedList) wrapped() traits.Lister {
	if l.items == nil {
		items := make([]ref.Val, len(l.data), len(l.data)+1)
		for i, data := range l.data {
			items[i] = l.child(strconv.Itoa(i), data)
		}
		if l.mask.isOpen() {
			items = append(items, unknown)
		}
		l.items = types.NewRefValList(types.DefaultTypeAdapter, items)
	}
	return l.items
}

func (l *maskedList) Get(index ref.Val) ref.Val {
	if l.mask.isOpen() {
		return unknown // The others may come first.
	}
	return l.wrapped().Get(index)
}

func (l *maskedList) Iterator() traits.Iterator { return l.wrapped().Iterator() }

func (l *maskedList) Add(other ref.Val) ref.Val {
	l.useSize()
	return l.wrapped().Add(other)
}

func (l *maskedList) Contains(item ref.Val) ref.Val {
	l.useWhole()
	return l.Lister.Contains(item)
}

func (l *maskedList) Size() ref.Val {
	l.useSize()
	return l.Lister.Size()
}

func (l *maskedList) Equal(other ref.Val) ref.Val {
	l.compare(other)
	return l.Lister.Equal(other)
}

func (l *maskedList) Value() any {
	l.useWhole()
	return l.Lister.Value()
}

func (l *maskedList) ConvertToNative(to reflect.Type) (any, error) {
	l.useWhole()
	return l.Lister.ConvertToNative(to)
}
