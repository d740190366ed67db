package manifest

import (
	"encoding"
	"errors"
	"reflect"
	"strconv"
	"strings"

	"github.com/go-json-experiment/json"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/intstr"

	"github.com/willrun/willrun/internal/diag"
	"github.com/willrun/willrun/internal/document"
	"github.com/willrun/willrun/internal/kinds"
)

// checker walks a tree beside a Go type. It reports every value that does not fit, and writes JSON that does:
// with the repair where one is plain, so that other rules see what was meant, and else without the value.
type checker struct {
	object *Object
	traits kinds.Trait
	// lax is armadactl's way: keys match in any case, and a number or a boolean is taken for a string.
	lax bool

	path []byte
	// parents are the structs around the present value, outermost first.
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
		_, problem := document.Parse(c.object.text.bytes, c.object.text.at)
		c.object.Findings = c.object.failed(problem).Findings
		return
	}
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

// full reports whether enough has been said. Errors are still told after warnings, since they decide the verdict.
func (c *checker) full(rule string) bool {
	if rule == RuleMaybeNewerField || rule == RuleDroppedField {
		return c.reported >= mostFindings
	}
	return c.reported >= 2*mostFindings
}

func (c *checker) report(rule string, at *document.Node, format string, args ...any) *diag.Finding {
	if c.full(rule) {
		return &diag.Finding{}
	}
	c.reported++
	return c.object.report(rule, string(c.path), at, format, args...)
}

// name returns how a message calls the present value: its path from the last field on.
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

// value writes a node as a value of a type, and reports whether it wrote anything.
func (c *checker) value(written *document.Node, t reflect.Type) bool {
	for t.Kind() == reflect.Pointer {
		t = t.Elem()
	}
	node := document.Follow(written)
	have := document.TypeOf(node)
	switch {
	case have == document.Null || t.Kind() == reflect.Interface:
		c.out = document.AppendJSON(c.out, node)
		return true
	case t == reflect.TypeFor[resource.Quantity]():
		return c.quantity(written)
	case decodesItself(t):
		return c.custom(written, t)
	case have == document.Map && t.Kind() == reflect.Struct:
		c.fields(node, t)
		return true
	case have == document.Map && t.Kind() == reflect.Map:
		c.entries(node, t.Elem())
		return true
	case have == document.List && (t.Kind() == reflect.Slice || t.Kind() == reflect.Array):
		c.items(node, t.Elem())
		return true
	}
	return c.scalar(written, t)
}

func decodesItself(t reflect.Type) bool {
	pointer := reflect.PointerTo(t)
	return pointer.Implements(reflect.TypeFor[json.Unmarshaler]()) || pointer.Implements(reflect.TypeFor[json.UnmarshalerFrom]()) ||
		pointer.Implements(reflect.TypeFor[encoding.TextUnmarshaler]()) || t.Kind() == reflect.Slice && t.Elem().Kind() == reflect.Uint8
}

// member writes one member of an object, or nothing if its value is of no use.
func (c *checker) member(name string, value *document.Node, t reflect.Type) {
	start := len(c.out)
	if c.out[start-1] != '{' {
		c.out = append(c.out, ',')
	}
	if c.out = append(document.AppendString(c.out, name), ':'); !c.value(value, t) {
		c.out = c.out[:start]
	}
}

func (c *checker) fields(node *document.Node, t reflect.Type) {
	base, known := len(c.path), fieldsOf(t)
	c.parents = append(c.parents, parent{t, string(c.path)})
	c.out = append(c.out, '{')
	for key, value := range document.Members(node) {
		name := key.Value
		if c.lax {
			name = known.inAnyCase(name)
		}
		c.path = document.AppendKey(c.path[:base], name)
		if field, ok := known.types[name]; ok {
			c.member(name, value, field)
		} else {
			c.unknown(key, t)
		}
	}
	c.out, c.path, c.parents = append(c.out, '}'), c.path[:base], c.parents[:len(c.parents)-1]
}

func (c *checker) entries(node *document.Node, t reflect.Type) {
	base := len(c.path)
	c.out = append(c.out, '{')
	for key, value := range document.Members(node) {
		c.path = append(append(append(c.path[:base], '['), key.Value...), ']')
		c.member(key.Value, value, t)
	}
	c.out, c.path = append(c.out, '}'), c.path[:base]
}

func (c *checker) items(node *document.Node, t reflect.Type) {
	base := len(c.path)
	c.out = append(c.out, '[')
	for i, item := range node.Content {
		if i > 0 {
			c.out = append(c.out, ',')
		}
		if c.path = document.AppendIndex(c.path[:base], i); !c.value(item, t) {
			// An empty item keeps the later ones at their indexes.
			c.out = append(c.out, "null"...)
		}
	}
	c.out, c.path = append(c.out, ']'), c.path[:base]
}

// repair writes the value that was meant, and offers it as the finding's fix.
func (c *checker) repair(finding *diag.Finding, value []byte) bool {
	finding.Repair(diag.Edit{Path: finding.Path, JSON: string(value)})
	c.out = append(c.out, value...)
	return true
}

// scalar never quotes a value: it may be a Secret's, or an env variable's.
func (c *checker) scalar(written *document.Node, t reflect.Type) bool {
	node := document.Follow(written)
	have := document.TypeOf(node)
	want, wanted := jsonType(t)
	if have == want {
		if have == document.Number && !fits(document.Text(node), t) {
			c.report(RuleWrongType, written, "%s must be %s, and %s is not", c.name(), describeRange(t), node.Value)
			return false
		}
		c.out = document.AppendJSON(c.out, node)
		return true
	}
	needsQuotes := want == document.String && (have == document.Number || have == document.Bool)
	if needsQuotes && c.lax {
		c.out = document.AppendString(c.out, document.Text(node))
		return true
	}
	finding := c.report(RuleWrongType, written, "%s must be %s, not %s", c.name(), wanted, have)
	switch mark := leftoverIn(node.Value, true); {
	case needsQuotes:
		return c.repair(finding.Helpf("put the value in quotes"), document.AppendString(nil, node.Value))
	case mark != "":
		leftoverHelp(finding, mark)
	case have == document.String && readsAs(node.Value, want, t):
		return c.repair(finding.Helpf("remove the quotes"), []byte(node.Value))
	case have == document.Map && want == document.List:
		finding.Helpf("start each item with \"- \"")
	case have == document.List && want == document.Map:
		finding.Helpf("write \"key: value\" lines, with no \"- \" before them")
	case have == document.Map && want == document.String:
		finding.Helpf("put the value in quotes if it has \": \" in it or starts with \"{\"")
	}
	return false
}

// readsAs reports whether quoted text would, without its quotes, be a value of the type in JSON and YAML alike.
func readsAs(text string, want document.Type, t reflect.Type) bool {
	have, canonical := document.Plain(text)
	return have == want && canonical == text && (have != document.Number || fits(text, t))
}

func jsonType(t reflect.Type) (document.Type, string) {
	var want document.Type
	switch t.Kind() {
	case reflect.String:
		want = document.String
	case reflect.Bool:
		return document.Bool, "true or false"
	case reflect.Struct, reflect.Map:
		want = document.Map
	case reflect.Slice, reflect.Array:
		want = document.List
	case reflect.Float32, reflect.Float64:
		want = document.Number
	default:
		return document.Number, "an integer"
	}
	return want, want.String()
}

func fits(number string, t reflect.Type) bool {
	var err error
	switch zero := reflect.Zero(t); {
	case zero.CanInt():
		_, err = strconv.ParseInt(number, 10, t.Bits())
	case zero.CanUint():
		_, err = strconv.ParseUint(number, 10, t.Bits())
	default:
		_, err = strconv.ParseFloat(number, t.Bits())
	}
	return err == nil
}

func describeRange(t reflect.Type) string {
	switch zero := reflect.Zero(t); {
	case zero.CanInt():
		return "a whole number of at most " + strconv.FormatInt(1<<(t.Bits()-1)-1, 10)
	case zero.CanUint():
		return "a whole number from 0 to " + strconv.FormatUint(1<<t.Bits()-1, 10)
	}
	return "a smaller number"
}

// custom checks a value whose type has its own decoder.
func (c *checker) custom(written *document.Node, t reflect.Type) bool {
	start := len(c.out)
	c.out = document.AppendJSON(c.out, written)
	err := json.Unmarshal(c.out[start:], reflect.New(t).Interface(), lenient)
	if err == nil {
		return true
	}
	c.out = c.out[:start]
	switch {
	case t == reflect.TypeFor[[]byte]():
		finding := c.report(RuleWrongType, written, "%s must be a string in base64", c.name())
		if c.object.Kind == "Secret" {
			finding.Helpf("encode it, or move it to stringData, which takes plain text")
		}
	case t == reflect.TypeFor[intstr.IntOrString]():
		c.report(RuleWrongType, written, "%s must be a 32-bit integer or a string", c.name())
	case t == reflect.TypeFor[metav1.Time]() || t == reflect.TypeFor[metav1.MicroTime]():
		c.report(RuleWrongType, written, "%s must be a time such as 2026-01-02T15:04:05Z", c.name())
	case t == reflect.TypeFor[metav1.Duration]():
		c.report(RuleWrongType, written, "%s must be a duration such as 90s or 1h30m", c.name())
	default:
		c.report(RuleWrongType, written, "%s cannot be read: %v", c.name(), cause(err))
	}
	return false
}
