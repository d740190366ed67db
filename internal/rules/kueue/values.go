package kueue

import (
	"slices"
	"strconv"

	"k8s.io/apimachinery/pkg/api/validate/content"
	"k8s.io/apimachinery/pkg/util/validation/field"
	api "sigs.k8s.io/kueue/apis/kueue/v1beta2"

	"github.com/willrun/willrun/internal/diag"
	"github.com/willrun/willrun/internal/rules"
	"github.com/willrun/willrun/internal/rules/enum"
)

// oneOf checks an optional enum that Kueue may extend. It knows the values that v1beta2 has renamed.
func oneOf[T ~string](p *rules.Pass, at *field.Path, value T, known ...T) {
	const renamed = string(api.MayStopSearch)
	isOldName := (value == "Borrow" || value == "Preempt") && slices.Contains(known, T(renamed))
	if !isOldName {
		enum.Check(p, at, value, known...)
		return
	}
	finding := p.Report(at, "the value is %q, and must be %s or %s", value, renamed, api.TryNextFlavor)
	if p.Kind.Version != "v1beta1" {
		finding.Helpf("v1beta2 calls it %s", renamed).Repair(diag.Edit{Path: at.String(), JSON: strconv.Quote(renamed)})
	}
}

// sized checks the length of a list, and reports whether it is within bounds.
func sized(p *rules.Pass, at *field.Path, name string, size, least, most int) bool {
	switch {
	case size < least:
		p.Report(at, "%s must have at least one entry", name)
	case size > most:
		p.Report(at, "%s has %d entries, and Kueue takes at most %d", name, size, most)
	default:
		return true
	}
	return false
}

func optionalName[T ~string](p *rules.Pass, at *field.Path, name T) {
	if name != "" {
		requiredName(p, at, name)
	}
}

func requiredName[T ~string](p *rules.Pass, at *field.Path, name T) {
	if len(content.IsDNS1123Subdomain(string(name))) > 0 {
		p.Report(at, "%q cannot be the name of an object", name).
			Helpf("use lower-case letters, digits, '-' and '.', at most 253")
	}
}

func dnsLabel(p *rules.Pass, at *field.Path, name string) {
	if len(content.IsDNS1123Label(name)) > 0 {
		p.Report(at, "Kueue does not take %q as a name here", name).
			Helpf("use lower-case letters, digits and '-', at most 63")
	}
}

func labelKey(p *rules.Pass, at *field.Path, key string) {
	if problems := content.IsLabelKey(key); len(problems) > 0 {
		p.Report(at, "%q is not a valid key: %s", key, problems[0])
	}
}

func labelValue(p *rules.Pass, at *field.Path, value string) {
	if problems := content.IsLabelValue(value); len(problems) > 0 {
		p.Report(at, "%q is not a valid value: %s", value, problems[0])
	}
}

func reportAll(p *rules.Pass, errs field.ErrorList) {
	for _, err := range errs {
		p.ReportAt(err.Field, "%s", err.ErrorBody())
	}
}
