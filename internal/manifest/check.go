package manifest

import (
	"encoding"
	"errors"
	"reflect"
	"strings"
	"sync"

	"github.com/go-json-experiment/json"
	"k8s.io/apimachinery/pkg/api/resource"

	"github.com/willrun/willrun/internal/diag"
	"github.com/willrun/willrun/internal/kinds"
	"github.com/willrun/willrun/internal/manifest/yamldoc"
)

// checker walks a tree beside a Go type. It reports every value that does not fit, and writes JSON that does:
// a bad value is replaced by its repair, so that rules see what was meant, or else left out.
type checker struct {
	object *Object
	traits kinds.Trait
	// lax decodes as armadactl does: keys match in any case, and a number or a boolean is taken for a string.
	lax bool

	path []byte
	// parents are the structs around the current value, outermost first.
	parents  []parent
	out      []byte
	reported int
}

type parent struct {
	// Type is not embedded: its MethodByName would make the linker keep every method in the program.
	Type reflect.Type
	path string
}

func (c *checker) decode(target any) {
	root := c.object.root()
	if root == nil {
		// Only JSON is read without a tree, and its tree is refused only for its depth.
		_, problem := yamldoc.Parse(c.object.text.bytes, c.object.text.at)
		c.object.Findings = c.object.failed(problem).Findings
		return
	}
	c.decodeValue(root, target)
}

func (c *checker) decodeValue(root *yamldoc.Node, target any) {
	if !c.value(root, reflect.TypeOf(target).Elem()) {
		return
	}
	if err := json.Unmarshal(c.out, target, lenient); err != nil {
		c.report(RuleWrongType, root, "the object cannot be decoded: %v", cause(err))
	}
}

// cause leaves out the part of the library's message that quotes the value.
func cause(err error) error {
	if semantic, ok := errors.AsType[*json.SemanticError](err); ok {
		if semantic.Err == nil {
			return errors.New("it has the wrong type")
		}
		return semantic.Err
	}
	return err
}

// overLimit reports whether a finding is one too many. Errors have the higher limit, since they decide the verdict.
func (c *checker) overLimit(rule string) bool {
	if rule == RuleMaybeNewerField || rule == RuleDroppedField {
		return c.reported >= maxFindings
	}
	return c.reported >= 2*maxFindings
}

func (c *checker) report(rule string, at *yamldoc.Node, format string, args ...any) *diag.Finding {
	if c.overLimit(rule) && !c.object.reportAll {
		return &diag.Finding{}
	}
	c.reported++
	return c.object.report(rule, string(c.path), at, format, args...)
}

// name returns how a message calls the current value: its path from the last field on.
func (c *checker) name() string {
	if len(c.parents) == 0 {
		return "the document"
	}
	from := len(c.parents) - 1
	// "value" or "name" alone would say too little.
	if from > 0 && len(c.path)-len(c.parents[from].path) <= len(".value") {
		from--
	}
	return strings.TrimPrefix(string(c.path[len(c.parents[from].path):]), ".")
}

// field returns the name of the current value: the last field or key of its path.
func (c *checker) field() string {
	path, isKey := strings.CutSuffix(string(c.path), "]")
	if isKey {
		return path[strings.LastIndexByte(path, '[')+1:]
	}
	return path[strings.LastIndexByte(path, '.')+1:]
}

// value writes a node as a value of a type, and reports whether it wrote anything.
func (c *checker) value(written *yamldoc.Node, t reflect.Type) bool {
	for t.Kind() == reflect.Pointer {
		t = t.Elem()
	}
	node := yamldoc.Follow(written)
	have := yamldoc.TypeOf(node)
	switch {
	case have == yamldoc.Null || t.Kind() == reflect.Interface:
		c.out = yamldoc.AppendJSON(c.out, node)
		return true
	case t == reflect.TypeFor[resource.Quantity]():
		return c.quantity(written)
	case decodesItself(t):
		return c.custom(written, t)
	case have == yamldoc.Map && t.Kind() == reflect.Struct:
		c.fields(node, t)
		return true
	case have == yamldoc.Map && t.Kind() == reflect.Map:
		c.entries(node, t.Elem())
		return true
	case have == yamldoc.List && (t.Kind() == reflect.Slice || t.Kind() == reflect.Array):
		c.items(node, t.Elem())
		return true
	}
	return c.scalar(written, t)
}

// selfDecoding has the answers of decodesItself, as a search of a type's methods is slow.
var selfDecoding sync.Map

func decodesItself(t reflect.Type) bool {
	if known, ok := selfDecoding.Load(t); ok {
		return known.(bool)
	}
	pointer := reflect.PointerTo(t)
	does := pointer.Implements(reflect.TypeFor[json.Unmarshaler]()) ||
		pointer.Implements(reflect.TypeFor[json.UnmarshalerFrom]()) ||
		pointer.Implements(reflect.TypeFor[encoding.TextUnmarshaler]()) ||
		t.Kind() == reflect.Slice && t.Elem().Kind() == reflect.Uint8
	selfDecoding.Store(t, does)
	return does
}

// member writes one member of an object, or nothing if its value cannot be decoded.
func (c *checker) member(name string, value *yamldoc.Node, t reflect.Type) {
	start := len(c.out)
	if c.out[start-1] != '{' {
		c.out = append(c.out, ',')
	}
	c.out = append(yamldoc.AppendString(c.out, name), ':')
	if !c.value(value, t) {
		c.out = c.out[:start]
	}
}

func (c *checker) fields(node *yamldoc.Node, t reflect.Type) {
	base := len(c.path)
	known := fieldsOf(t)
	c.parents = append(c.parents, parent{t, string(c.path)})
	c.out = append(c.out, '{')
	for key, value := range yamldoc.Members(node) {
		name := key.Value
		if c.lax {
			name = known.inAnyCase(name)
		}
		c.path = yamldoc.AppendKey(c.path[:base], name)
		if field, ok := known.types[name]; ok {
			c.member(name, value, field)
		} else {
			c.unknown(key, t)
		}
	}
	c.out = append(c.out, '}')
	c.path = c.path[:base]
	c.parents = c.parents[:len(c.parents)-1]
}

func (c *checker) entries(node *yamldoc.Node, t reflect.Type) {
	base := len(c.path)
	c.out = append(c.out, '{')
	for key, value := range yamldoc.Members(node) {
		c.path = append(append(append(c.path[:base], '['), key.Value...), ']')
		c.member(key.Value, value, t)
	}
	c.out = append(c.out, '}')
	c.path = c.path[:base]
}

func (c *checker) items(node *yamldoc.Node, t reflect.Type) {
	base := len(c.path)
	c.out = append(c.out, '[')
	for i, item := range node.Content {
		if i > 0 {
			c.out = append(c.out, ',')
		}
		c.path = yamldoc.AppendIndex(c.path[:base], i)
		if !c.value(item, t) {
			// An empty item keeps the later ones at their indexes.
			c.out = append(c.out, "null"...)
		}
	}
	c.out = append(c.out, ']')
	c.path = c.path[:base]
}
