package yamldoc

import (
	"strings"

	"github.com/go-json-experiment/json"
	jsonv1 "github.com/go-json-experiment/json/v1"
	"k8s.io/apimachinery/pkg/api/resource"
)

// IsHugeNumber reports whether text starts as a number with thousands of digits, written out or as an exponent.
// Arithmetic on such a quantity can take minutes.
func IsHugeNumber(text string) bool {
	text = strings.TrimSpace(text) // A quantity's decoder does the same.
	rest := strings.TrimLeft(text, "0123456789.+-")
	if len(text)-len(rest) > 1000 {
		return true
	}
	if rest == "" || rest[0] != 'e' && rest[0] != 'E' {
		return false
	}
	exponent := strings.TrimLeft(rest[1:], "+-0")
	return len(exponent) > 3 && strings.TrimLeft(exponent, "0123456789") == ""
}

// ParseQuantity reads an amount, or reports false. It refuses one that IsHugeNumber.
func ParseQuantity(text string) (resource.Quantity, bool) {
	if IsHugeNumber(text) {
		return resource.Quantity{}, false
	}
	quantity, err := resource.ParseQuantity(text)
	return quantity, err == nil
}

// BoundedQuantities is the option with which JSON from users is decoded. It refuses a quantity that IsHugeNumber.
var BoundedQuantities = json.WithUnmarshalers(json.UnmarshalFunc(func(data []byte, quantity *resource.Quantity) error {
	if IsHugeNumber(strings.Trim(string(data), `"`)) {
		return resource.ErrNumeric
	}
	return quantity.UnmarshalJSON(data)
}))

// UnmarshalJSON is encoding/json's Unmarshal with BoundedQuantities.
func UnmarshalJSON(data []byte, target any) error {
	return json.Unmarshal(data, target, jsonv1.DefaultOptionsV1(), BoundedQuantities)
}
