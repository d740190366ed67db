package rules

import (
	"slices"
	"strconv"
	"strings"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/willrun/willrun/internal/diag"
)

// OneOf reports a value that is set and is none of the allowed ones.
func (p *Pass) OneOf(at *field.Path, value *string, allowed ...string) {
	if value == nil || slices.Contains(allowed, *value) {
		return
	}
	// The last field names the value. A key after it may have dots of its own.
	name := at.String()
	last := name
	if strings.HasSuffix(name, "]") {
		last = name[:strings.LastIndexByte(name, '[')]
	}
	name = name[strings.LastIndexByte(last, '.')+1:]
	finding := p.Report(at, "%s is %q, and must be one of %s", name, *value, diag.List(allowed)).Suggest(*value, allowed)
	for _, meant := range allowed {
		if strings.EqualFold(meant, *value) {
			finding.Repair(diag.Edit{Path: finding.Path, JSON: strconv.Quote(meant)})
		}
	}
}
