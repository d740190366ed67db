package operators

import (
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/willrun/willrun/internal/diag"
	"github.com/willrun/willrun/internal/rules"
)

// nameIndex keeps the names of an object's replicated jobs, groups or tasks.
type nameIndex struct {
	// noun names one item in messages, and names are those added so far.
	noun  string
	names []string
	index map[string]int
}

// add reports a name that is taken.
func (s *nameIndex) add(p *rules.Pass, at *field.Path, name string) {
	if _, taken := s.index[name]; taken {
		p.Report(at, "two %ss are called %q", s.noun, name).Helpf("give each a name of its own")
	}
	if s.index == nil {
		s.index = map[string]int{}
	}
	s.index[name] = len(s.names)
	s.names = append(s.names, name)
}

// find returns the position of a name, and reports one that was not added.
func (s *nameIndex) find(p *rules.Pass, at *field.Path, name string) (int, bool) {
	i, ok := s.index[name]
	if !ok {
		// Only the first few are offered, so that many wrong names among many parts stay cheap.
		offered := s.names[:min(len(s.names), 50)]
		p.Report(at, "no %s is called %q", s.noun, name).Helpf("use %s", diag.Choice(offered)).Suggest(name, offered)
	}
	return i, ok
}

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
