package fieldmask

import (
	"fmt"
	"reflect"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
)

// A Mask selects fields of a struct type. A nil Mask selects everything.
type Mask struct {
	owner  reflect.Type
	fields map[string]field
}

type field struct {
	index []int
	mask  *Mask
}

// For returns the mask of some paths in a T. It panics if T lacks one of them.
func For[T any](paths string) *Mask { return compile(reflect.TypeFor[T](), Parse(paths)) }

func compile(owner reflect.Type, paths Paths) *Mask {
	if paths.isEnd() {
		return nil
	}
	for owner.Kind() == reflect.Pointer || owner.Kind() == reflect.Slice {
		owner = owner.Elem()
	}
	mask := &Mask{owner, map[string]field{}}
	for name, below := range paths {
		found, ok := fieldNamed(owner, name)
		if !ok {
			panic(fmt.Sprintf("%s has no field %q", owner, name))
		}
		mask.fields[name] = field{found.Index, compile(found.Type, below)}
	}
	return mask
}

// fieldNamed also finds the fields of embedded structs.
func fieldNamed(owner reflect.Type, name string) (reflect.StructField, bool) {
	for _, candidate := range reflect.VisibleFields(owner) {
		if tagged, _, _ := strings.Cut(candidate.Tag.Get("json"), ","); tagged == name {
			return candidate, true
		}
	}
	return reflect.StructField{}, false
}

// Names reports whether some path names a field of a struct type.
func (m *Mask) Names(owner reflect.Type, name string) bool {
	if m == nil {
		return false
	}
	for own, field := range m.fields {
		if m.owner == owner && own == name || field.mask.Names(owner, name) {
			return true
		}
	}
	return false
}

// Prune clears the fields that are not selected, in the struct that object points to.
func (m *Mask) Prune(object any) { m.prune(reflect.ValueOf(object)) }

func (m *Mask) prune(value reflect.Value) {
	if m == nil {
		return
	}
	switch value.Kind() {
	case reflect.Pointer:
		m.prune(value.Elem())
	case reflect.Slice:
		for i := range value.Len() {
			m.prune(value.Index(i))
		}
	case reflect.Struct:
		kept := reflect.New(m.owner).Elem()
		for _, field := range m.fields {
			selected := value.FieldByIndex(field.index)
			field.mask.prune(selected)
			kept.FieldByIndex(field.index).Set(selected)
		}
		value.Set(kept)
	}
}

// A LeafDecoder reads the value at the end of a path into the field that target points to.
type LeafDecoder func(in *jsontext.Decoder, target any) error

// Unmarshal decodes the selected fields into the struct that target points to, and skips the others.
func (m *Mask) Unmarshal(data []byte, target any, leaf LeafDecoder) error {
	// Looking for repeated names takes time, and what an API server printed has none.
	return json.Unmarshal(data, &decoding{m, reflect.ValueOf(target).Elem(), leaf},
		jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true))
}

// decoding borrows one of the JSON library's pooled decoders.
type decoding struct {
	mask   *Mask
	target reflect.Value
	leaf   LeafDecoder
}

func (d *decoding) UnmarshalJSONFrom(in *jsontext.Decoder) error {
	return d.value(in, d.mask, d.target)
}

func (d *decoding) value(in *jsontext.Decoder, mask *Mask, target reflect.Value) error {
	if mask == nil {
		return d.leaf(in, target.Addr().Interface())
	}
	start, err := in.ReadToken()
	if err != nil || start.Kind() == 'n' {
		return err
	}
	if target.Kind() == reflect.Pointer {
		target.Set(reflect.New(target.Type().Elem()))
		target = target.Elem()
	}
	switch {
	case start.Kind() == '[' && target.Kind() == reflect.Slice:
		err = d.items(in, mask, target)
	case start.Kind() == '{' && target.Kind() == reflect.Struct:
		err = d.members(in, mask, target)
	default:
		err = fmt.Errorf("the JSON is no %s", target.Type())
	}
	if err != nil {
		return err
	}
	_, err = in.ReadToken()
	return err
}

func (d *decoding) items(in *jsontext.Decoder, mask *Mask, list reflect.Value) error {
	list.SetZero()
	for i := 0; in.PeekKind() != ']'; i++ {
		list.Grow(1)
		list.SetLen(i + 1)
		if err := d.value(in, mask, list.Index(i)); err != nil {
			return err
		}
	}
	return nil
}

func (d *decoding) members(in *jsontext.Decoder, mask *Mask, owner reflect.Value) error {
	var buffer [64]byte
	for in.PeekKind() != '}' {
		quoted, err := in.ReadValue()
		if err != nil {
			return err
		}
		// The decoder has checked the name, and invalid UTF-8 matches no field.
		name, _ := jsontext.AppendUnquote(buffer[:0], quoted)
		if field, ok := mask.fields[string(name)]; ok {
			err = d.value(in, field.mask, owner.FieldByIndex(field.index))
		} else {
			_, err = in.ReadValue()
		}
		if err != nil {
			return err
		}
	}
	return nil
}
