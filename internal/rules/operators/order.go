package operators

import (
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/willrun/willrun/internal/rules"
)

// checkOrder reports the items that wait for one which does not exist, or by way of others for themselves.
func checkOrder(p *rules.Pass, items *nameIndex, waitsFor func(item int) ([]string, *field.Path)) {
	entered, done := make([]bool, len(items.names)), make([]bool, len(items.names))
	var visit func(int)
	visit = func(item int) {
		if entered[item] {
			return
		}
		entered[item] = true
		names, at := waitsFor(item)
		for i, name := range names {
			switch other, found := items.find(p, at.Index(i), name); {
			case !found:
			case entered[other] && !done[other]:
				p.Report(at.Index(i), "the %s %s waits for %s, which closes a circle", items.noun, items.names[item], name)
			default:
				visit(other)
			}
		}
		done[item] = true
	}
	for item := range items.names {
		visit(item)
	}
}
