package mirror

import (
	"cmp"
	"maps"
	"slices"
	"sync"

	"github.com/willrun/willrun/internal/cluster"
)

// namedCoverage joins the coverages of the sinks that each watch one name of a kind.
type namedCoverage struct {
	mu         sync.Mutex
	listErrors map[string]string
}

func (n *namedCoverage) cover(s *storeSink, listError string) {
	n.mu.Lock()
	defer n.mu.Unlock()
	if n.listErrors == nil {
		n.listErrors = map[string]string{}
	}
	n.listErrors[s.name] = listError
	var coverage cluster.Coverage
	for _, name := range slices.Sorted(maps.Keys(n.listErrors)) {
		coverage.ListError = cmp.Or(coverage.ListError, n.listErrors[name])
		if n.listErrors[name] == "" {
			coverage.Names = append(coverage.Names, name)
		}
	}
	s.store.Cover(s.kind, coverage)
}
