package manifest

import (
	"reflect"
	"strconv"

	"github.com/go-json-experiment/json"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/intstr"

	"github.com/willrun/willrun/internal/diag"
	"github.com/willrun/willrun/internal/document"
)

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
