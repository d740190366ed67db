package manifest

import (
	"slices"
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
	field := c.field()
	size, isExact := byteSize(text)
	switch mark := templateMark(text, true); {
	case mark != "":
		templateHelp(finding, mark)
	case strings.HasSuffix(field, "cpu"):
		finding.Helpf("write a number of CPUs, such as 2, or 500m for half of one")
	case isExact && countsBytes(field):
		return c.repair(finding.Helpf("write %s", size), yamldoc.AppendString(nil, size))
	case size != "" && !strings.Contains(field, "/"):
		finding.Helpf("did you mean %s?", size)
	default:
		finding.Helpf("write a number, alone or with one of the suffixes m, k, M, G, T, Ki, Mi, Gi and Ti")
	}
	return false
}

// countsBytes reports whether a field or a resource is a size. An extended resource has its own unit, whatever its
// name: HAMi's and Volcano's GPU memory is in MiB.
func countsBytes(field string) bool {
	lower := strings.ToLower(field)
	return !strings.Contains(field, "/") && slices.ContainsFunc([]string{"memory", "storage", "hugepages", "size"},
		func(word string) bool { return strings.Contains(lower, word) })
}

// byteSize returns the quantity for a size such as 16GB, 16 GiB or 16gi, or "". It is not exact where the unit has two
// readings: to Docker and Java 16g is 16Gi, and to Kubernetes m is a thousandth.
func byteSize(text string) (size string, isExact bool) {
	unit := strings.TrimLeft(text, "0123456789.")
	number := text[:len(text)-len(unit)]
	unit = strings.TrimSpace(unit)
	suffix, hasB := strings.CutSuffix(strings.ToUpper(unit), "B")
	switch suffix {
	case "KI", "MI", "GI", "TI", "PI":
		suffix, isExact = suffix[:1]+"i", true
	case "K", "M", "G", "T", "P":
		decimal := strings.Replace(suffix, "K", "k", 1)
		isExact = hasB || unit == decimal
		if isExact {
			suffix = decimal
		} else {
			suffix += "i"
		}
	default:
		return "", false
	}
	if _, err := resource.ParseQuantity(number + suffix); err != nil || number == "" {
		return "", false
	}
	return number + suffix, isExact
}
