package volumes

import (
	"slices"

	corev1 "k8s.io/api/core/v1"

	"github.com/willrun/willrun/internal/cluster"
)

// Source is a PersistentVolume, or the room that a CSIStorageCapacity reports.
type Source struct {
	Name  string
	Size  int64
	Reach Reach
	// MaxVolume, unless nil, is the largest volume that a capacity can give.
	MaxVolume *int64
	// Retained marks a volume that one of the pods' own claims is bound to already.
	Retained bool
	// Taken marks a volume that is offered again later: once it is wiped and its User, if it has one, is gone.
	Taken bool
	User  *cluster.Pod
}

// Sources finds those of many sources that a node can reach.
type Sources struct {
	All  []*Source
	keys []string
	// byLabel has the positions of the sources that need one label value, and others those of the rest.
	byLabel map[[2]string][]int
	others  []int
	byNode  map[*cluster.Node][]*Source
}

func newSources(all []*Source) Sources {
	if len(all) == 0 {
		return Sources{}
	}
	s := Sources{All: all, byLabel: map[[2]string][]int{}, byNode: map[*cluster.Node][]*Source{}}
	var keys []string
	for i, source := range all {
		keys = source.Reach.appendKeys(keys[:0])
		for _, key := range keys {
			if !slices.Contains(s.keys, key) {
				s.keys = append(s.keys, key)
			}
		}
		if label, ok := source.Reach.neededLabel(); ok {
			s.byLabel[label] = append(s.byLabel[label], i)
		} else {
			s.others = append(s.others, i)
		}
	}
	return s
}

// neededLabel returns a key and value that every node in reach has.
func (r Reach) neededLabel() (label [2]string, ok bool) {
	if r.selector == nil || r.migrated || len(r.selector.NodeSelectorTerms) != 1 {
		return label, false
	}
	for _, e := range r.selector.NodeSelectorTerms[0].MatchExpressions {
		if e.Operator == corev1.NodeSelectorOpIn && len(e.Values) == 1 {
			return [2]string{e.Key, e.Values[0]}, true
		}
	}
	return label, false
}

// From returns the sources that a node can reach, in their order. The result is shared: do not change it.
func (s *Sources) From(node *cluster.Node) []*Source {
	reachable, seen := s.byNode[node]
	if seen || len(s.All) == 0 {
		return reachable
	}
	positions := slices.Clone(s.others)
	for _, key := range s.keys {
		if value, ok := labelOf(node, key); ok {
			positions = append(positions, s.byLabel[[2]string{key, value}]...)
		}
	}
	slices.Sort(positions)
	for _, i := range positions {
		if s.All[i].Reach.Includes(node) {
			reachable = append(reachable, s.All[i])
		}
	}
	s.byNode[node] = reachable
	return reachable
}

// Local reports whether each source is on one node.
func (s *Sources) Local() bool {
	return !slices.ContainsFunc(s.All, func(source *Source) bool { return !source.Reach.isOneNode() })
}

// Disjoint reports whether any two sources reach the same nodes or none in common, as far as their labels show it.
func (s *Sources) Disjoint() bool {
	everywhere, byOneLabel := true, true
	for _, source := range s.All {
		label, ok := source.Reach.neededLabel()
		everywhere = everywhere && source.Reach.Everywhere()
		byOneLabel = byOneLabel && ok && label[0] == s.keys[0] &&
			len(source.Reach.selector.NodeSelectorTerms[0].MatchExpressions) == 1
	}
	return everywhere || byOneLabel
}
