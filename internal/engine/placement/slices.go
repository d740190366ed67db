package placement

import (
	"fmt"
	"slices"
	"strings"

	"github.com/willrun/willrun/internal/cluster"
)

// Slice is a number of pods that must share a topology domain. A domain may hold several.
type Slice struct {
	// Keys are the node labels that name a domain, its own level's last.
	Keys []string
	Size int
}

// fillSlices places up to want pods, and rounds down to whole slices in each domain of each layer.
func (a *attempt) fillSlices(g *groupState, classes []cluster.NodeClass, layers []Slice, want int) (placed int) {
	if len(layers) == 0 {
		return a.fillWithPreemption(g, classes, want)
	}
	for _, domain := range a.splitByDomains(classes, layers[0].Keys) {
		if want-placed < layers[0].Size {
			break
		}
		mark := len(a.bindings)
		count := a.fillSlices(g, domain, layers[1:], want-placed)
		if extra := count % layers[0].Size; extra > 0 {
			a.undo(mark)
			count = a.fillSlices(g, domain, layers[1:], count-extra)
		}
		placed += count
	}
	return placed
}

// slicesAreWhole checks a group whose pods were placed one by one.
func (a *attempt) slicesAreWhole(g *groupState) bool {
	if len(g.Slices) == 0 {
		return true
	}
	var used cluster.NodeClass
	for _, b := range a.bindings {
		if b.group == g {
			used.Members = append(used.Members, slices.Repeat([]int32{b.node}, b.count)...)
		}
	}
	for _, layer := range g.Slices {
		for _, domain := range a.splitByDomains([]cluster.NodeClass{used}, layer.Keys) {
			if len(domain[0].Members)%layer.Size != 0 {
				return false
			}
		}
	}
	return true
}

// domainKeys returns the node labels by whose values a demand's pods are kept together.
func (d *Demand) domainKeys() (keys []string) {
	if d.TopologyKey != "" {
		keys = append(append(keys, d.TopologyKey), d.ParentKeys...)
	}
	for _, layer := range d.Slices {
		keys = append(keys, layer.Keys...)
	}
	if key := d.Set.Exclusive.TopologyKey; key != "" {
		keys = append(keys, key)
	}
	return keys
}

// slicesText is ", in slices of 4 that each share one rack,", or "".
func (d *Demand) slicesText() string {
	var layers []string
	for _, layer := range d.Slices {
		layers = append(layers, fmt.Sprintf("of %d that each share one %s", layer.Size, layer.Keys[len(layer.Keys)-1]))
	}
	if len(layers) == 0 {
		return ""
	}
	return ", in slices " + strings.Join(layers, " and ") + ","
}
