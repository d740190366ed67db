package manifest

import (
	"reflect"
	"strconv"

	"github.com/go-json-experiment/json"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/intstr"

	"github.com/willrun/willrun/internal/diag"
	"github.com/willrun/willrun/internal/manifest/yamldoc"
)

// repair writes the value that was meant, and offers it as the finding's fix.
func (c *checker) repair(finding *diag.Finding, value []byte) bool {
	finding.Repair(diag.Edit{Path: finding.Path, JSON: string(value)})
	c.out = append(c.out, value...)
	return true
}

// scalar never quotes a value: it may be a Secret's, or an env variable's.
func (c *checker) scalar(written *yamldoc.Node, t reflect.Type) bool {
	node := yamldoc.Follow(written)
	have := yamldoc.TypeOf(node)
	want, wanted := jsonType(t)
	if have == want {
		if have == yamldoc.Number && !fits(yamldoc.Text(node), t) {
			c.report(RuleWrongType, written, "%s must be %s, and %s is not", c.name(), describeRange(t), node.Value)
			return false
		}
		c.out = yamldoc.AppendJSON(c.out, node)
		return true
	}
	needsQuotes := want == yamldoc.String && (have == yamldoc.Number || have == yamldoc.Bool)
	if needsQuotes && c.lax {
		c.out = yamldoc.AppendString(c.out, yamldoc.Text(node))
		return true
	}
	finding := c.report(RuleWrongType, written, "%s must be %s, not %s", c.name(), wanted, have)
	switch mark := templateMark(node.Value, true); {
	case needsQuotes:
		return c.repair(finding.Helpf("put the value in quotes"), yamldoc.AppendString(nil, node.Value))
	case mark != "":
		templateHelp(finding, mark)
	case have == yamldoc.String && want == yamldoc.Number && (c.field() == "mode" || c.field() == "defaultMode"):
		// "400" is 0400 to chmod, and "420" is 0644 to Kubernetes.
		finding.Helpf("write the mode without quotes: in octal after a 0, as in 0400, or in decimal, as in 256")
	case have == yamldoc.String && readsAs(node.Value, want, t):
		return c.repair(finding.Helpf("remove the quotes"), []byte(node.Value))
	case have == yamldoc.Map && want == yamldoc.List:
		finding.Helpf("start each item with \"- \"")
	case have == yamldoc.List && want == yamldoc.Map:
		finding.Helpf("write \"key: value\" lines, with no \"- \" before them")
	case have == yamldoc.Map && want == yamldoc.String:
		finding.Helpf("put the value in quotes if it has \": \" in it or starts with \"{\"")
	}
	return false
}

// readsAs reports whether quoted text would, without its quotes, be a value of the type in JSON and YAML alike.
func readsAs(text string, want yamldoc.Type, t reflect.Type) bool {
	have, canonical := yamldoc.Plain(text)
	return have == want && canonical == text && (have != yamldoc.Number || fits(text, t))
}

func jsonType(t reflect.Type) (yamldoc.Type, string) {
	var want yamldoc.Type
	switch t.Kind() {
	case reflect.String:
		want = yamldoc.String
	case reflect.Bool:
		return yamldoc.Bool, "true or false"
	case reflect.Struct, reflect.Map:
		want = yamldoc.Map
	case reflect.Slice, reflect.Array:
		want = yamldoc.List
	case reflect.Float32, reflect.Float64:
		want = yamldoc.Number
	default:
		return yamldoc.Number, "an integer"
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
func (c *checker) custom(written *yamldoc.Node, t reflect.Type) bool {
	start := len(c.out)
	c.out = yamldoc.AppendJSON(c.out, written)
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
