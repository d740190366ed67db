package manifest

import (
	"strings"

	"k8s.io/apimachinery/pkg/api/resource"

	"github.com/willrun/willrun/internal/manifest/yamldoc"
)

func (c *checker) quantity(written *yamldoc.Node) bool {
	node := yamldoc.Follow(written)
	if have := yamldoc.TypeOf(node); have != yamldoc.String && have != yamldoc.Number {
		c.report(RuleBadQuantity, written, "%s must be a quantity such as 2, 500m or 16Gi, not %s", c.name(), have)
		return false
	}
	text := strings.TrimSpace(yamldoc.Text(node))
	if yamldoc.IsHugeNumber(text) {
		c.report(RuleOverLimit, written, "%s has more than the limit of 1000 digits", c.name())
		return false
	}
	if _, err := resource.ParseQuantity(text); err == nil {
		c.out = yamldoc.AppendString(c.out, text)
		return true
	}
	finding := c.report(RuleBadQuantity, written, "%s is %.40q, which is not a quantity", c.name(), text)
	if meant, ok := respell(text); ok {
		return c.repair(finding.Helpf("write %s", meant), yamldoc.AppendString(nil, meant))
	}
	if mark := leftoverIn(text, true); mark != "" {
		leftoverHelp(finding, mark)
	} else {
		finding.Helpf("write a number, alone or with one of the suffixes m, k, M, G, T, Ki, Mi, Gi and Ti")
	}
	return false
}

// respell returns the quantity for a size written as people do elsewhere: 16GB, 16 GiB, 16gi.
func respell(text string) (string, bool) {
	unit := strings.TrimLeft(text, "0123456789.")
	number := text[:len(text)-len(unit)]
	unit = strings.TrimSpace(unit)
	prefix := strings.TrimSuffix(strings.ToUpper(unit), "B")
	switch prefix {
	case "K":
		prefix = "k"
	case "M":
		// Without the B of bytes, a small m is milli.
		if unit == "m" {
			prefix = "m"
		}
	case "KI", "MI", "GI", "TI", "PI":
		prefix = prefix[:1] + "i"
	case "G", "T", "P":
	default:
		return "", false
	}
	_, err := resource.ParseQuantity(number + prefix)
	return number + prefix, err == nil && number != ""
}
