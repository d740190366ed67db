package rules

import (
	"slices"
	"strconv"
	"strings"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/willrun/willrun/internal/diag"
)

// OneOfOrEmpty is OneOf for a field that may be left out.
func OneOfOrEmpty[T ~string](p *Pass, at *field.Path, value T, allowed ...T) {
	if value != "" {
		OneOf(p, at, value, allowed...)
	}
}

// OneOfOrNil is OneOf for a field that may be left out, but not be empty.
func OneOfOrNil[T ~string](p *Pass, at *field.Path, value *T, allowed ...T) {
	if value != nil {
		OneOf(p, at, *value, allowed...)
	}
}

// OneOf reports a value that is none of the allowed ones.
func OneOf[T ~string](p *Pass, at *field.Path, value T, allowed ...T) {
	if slices.Contains(allowed, value) {
		return
	}
	words := make([]string, len(allowed))
	for i, word := range allowed {
		words[i] = string(word)
	}
	// The last field names the value. A key after it may have dots of its own.
	name := at.String()
	last := name
	if strings.HasSuffix(name, "]") {
		last = name[:strings.LastIndexByte(name, '[')]
	}
	name = name[strings.LastIndexByte(last, '.')+1:]
	finding := p.Report(at, "%s is %q, and must be %s", name, value, diag.Choice(words)).Suggest(string(value), words)
	for _, meant := range words {
		if strings.EqualFold(meant, string(value)) {
			finding.Repair(diag.Edit{Path: finding.Path, JSON: strconv.Quote(meant)})
		}
	}
}

// AtLeast reports a number that is set and is below a bound.
func AtLeast[N int32 | int64](p *Pass, parent *field.Path, name string, value *N, least N) {
	if value != nil && *value < least {
		p.Report(parent.Child(name), "%s is %d, and must be at least %d", name, *value, least)
	}
}

// Between reports a number that is set and is outside a range.
func Between[N int32 | int64](p *Pass, parent *field.Path, name string, value *N, least, most N) {
	if value != nil && (*value < least || *value > most) {
		p.Report(parent.Child(name), "%s is %d, and must be from %d to %d", name, *value, least, most)
	}
}
