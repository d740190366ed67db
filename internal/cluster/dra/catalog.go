// Package dra finds devices for the ResourceClaims of pods, with the allocator that kube-scheduler uses.
//
// A Demand is what one pod claims, and a State is which devices are taken in one scenario. The allocator is slow to
// fail, so a State first counts the devices that could do, and nodes that look alike to a Demand share one answer.
//
// Pods that share a claim all go where its devices are, up to 256 of them. An extended resource comes from a node's
// device plugin, and on a node without one from the DeviceClass that backs its name.
package dra

import (
	"cmp"
	"maps"
	"slices"
	"sync"
	"unique"

	corev1 "k8s.io/api/core/v1"
	resourcev1 "k8s.io/api/resource/v1"
	"k8s.io/component-helpers/scheduling/corev1/nodeaffinity"
	"k8s.io/dynamic-resource-allocation/structured"
	"k8s.io/utils/lru"
	"k8s.io/utils/ptr"

	"github.com/willrun/willrun/internal/cluster"
	"github.com/willrun/willrun/internal/kinds"
)

// catalog is the devices of a cluster's ResourceSlices. It is safe for concurrent use.
type catalog struct {
	// devices are in the order of their pools, each of which has a range of them.
	devices []device
	pools   []*pool
	// onNode has the pools that belong to one node, by its name. shared are the others.
	onNode map[string]*site
	shared []*pool
	// results holds a []result, by device, for each selector that was evaluated.
	results *lru.Cache
	// numbered holds a []int32, by device, for each attribute that a constraint has named.
	numbered *lru.Cache
}

type device struct {
	*resourcev1.Device
	pool  *pool
	slice *resourcev1.ResourceSlice
}

func (d device) id() structured.DeviceID {
	return structured.MakeDeviceID(d.pool.driver, d.pool.name, d.Name)
}

func (d device) isShareable() bool { return ptr.Deref(d.AllowMultipleAllocations, false) }

// reaches reports whether pods on a node can use the device.
func (d device) reaches(node *cluster.Node) bool {
	name, all, selector := d.slice.Spec.NodeName, d.slice.Spec.AllNodes, d.slice.Spec.NodeSelector
	if ptr.Deref(d.slice.Spec.PerDeviceNodeSelection, false) {
		name, all, selector = d.NodeName, d.AllNodes, d.NodeSelector
	}
	if selector != nil {
		return selects(selector, node)
	}
	return ptr.Deref(all, false) || ptr.Deref(name, "") == node.Name()
}

// selects takes no selector as one for all nodes, as in an allocation.
func selects(selector *corev1.NodeSelector, node *cluster.Node) bool {
	if selector == nil {
		return true
	}
	matches, _ := nodeaffinity.NewLazyErrorNodeSelector(selector).Match(node.Object)
	return matches
}

type poolID struct{ driver, name string }

// pool is the slices of the newest generation of a resource pool.
type pool struct {
	poolID
	index      int
	slices     []*resourcev1.ResourceSlice
	first, end int32
	// node is the one node that all slices name, or "".
	node string
	// incomplete is set while the driver has not published all slices. The scheduler skips such a pool.
	incomplete bool
	// divisible is set when devices draw on counters or can be shared, so that counting them does not tell what fits.
	divisible bool
	// alpha is set when a device has a field that the allocator supports only behind an alpha gate.
	alpha bool
	// shape is equal for pools whose devices agree in capacities and counters.
	shape func() unique.Handle[string]
}

// site is what one node can use.
type site struct {
	pools   []*pool
	devices []int32
}

// taintedCatalog is a catalog with the taints of a view's DeviceTaintRules.
type taintedCatalog struct{ *catalog }

// catalogOf is built once for all views that have the same slices.
func catalogOf(view *cluster.View) *catalog {
	// Few clusters have any, so only a list that failed is worth a word.
	if !view.Hidden(kinds.For[resourcev1.DeviceTaintRule](), "") {
		view = view.Unrecorded()
	}
	if len(view.Objects(kinds.For[resourcev1.DeviceTaintRule](), "")) == 0 {
		return cluster.Indexed(view, newCatalog)
	}
	return cluster.Derived(view.Unrecorded(), func(view *cluster.View) taintedCatalog {
		rules := slices.Collect(cluster.List[resourcev1.DeviceTaintRule](view, ""))
		var tainted []*resourcev1.ResourceSlice
		for slice := range cluster.List[resourcev1.ResourceSlice](view, "") {
			tainted = append(tainted, withTaints(slice, rules))
		}
		return taintedCatalog{newCatalog(tainted)}
	}).catalog
}

// withTaints mirrors applyPatches, k8s.io/dynamic-resource-allocation@v0.37.2 resourceslice/tracker.
func withTaints(slice *resourcev1.ResourceSlice, rules []*resourcev1.DeviceTaintRule) *resourcev1.ResourceSlice {
	matches := func(wanted *string, value string) bool { return wanted == nil || *wanted == value }
	tainted := *slice
	tainted.Spec.Devices = slices.Clone(slice.Spec.Devices)
	for i := range tainted.Spec.Devices {
		device := &tainted.Spec.Devices[i]
		for _, rule := range rules {
			selector := rule.Spec.DeviceSelector
			if selector != nil && matches(selector.Driver, slice.Spec.Driver) &&
				matches(selector.Pool, slice.Spec.Pool.Name) && matches(selector.Device, device.Name) {
				device.Taints = append(slices.Clip(device.Taints), rule.Spec.Taint)
			}
		}
	}
	return &tainted
}

func newCatalog(all []*resourcev1.ResourceSlice) *catalog {
	const maxCached = 256
	c := &catalog{onNode: make(map[string]*site, len(all)), results: lru.New(maxCached), numbered: lru.New(maxCached)}
	c.pools = poolsOf(all)
	for i, p := range c.pools {
		p.index = i
		c.addDevices(p)
		if p.node == "" {
			c.shared = append(c.shared, p)
			continue
		}
		if c.onNode[p.node] == nil {
			c.onNode[p.node] = &site{}
		}
		s := c.onNode[p.node]
		s.pools, s.devices = append(s.pools, p), slices.Grow(s.devices, int(p.end-p.first))
		for d := p.first; d < p.end; d++ {
			s.devices = append(s.devices, d)
		}
	}
	return c
}

// poolsOf groups slices as GatherPools does, k8s.io/dynamic-resource-allocation@v0.37.2 structured/internal/incubating.
func poolsOf(all []*resourcev1.ResourceSlice) []*pool {
	byID := make(map[poolID]*pool, len(all))
	for _, slice := range all {
		id := poolID{slice.Spec.Driver, slice.Spec.Pool.Name}
		switch p := byID[id]; {
		case p == nil || slice.Spec.Pool.Generation > p.slices[0].Spec.Pool.Generation:
			byID[id] = &pool{poolID: id, slices: []*resourcev1.ResourceSlice{slice}}
		case slice.Spec.Pool.Generation == p.slices[0].Spec.Pool.Generation:
			p.slices = append(p.slices, slice)
		}
	}
	return slices.SortedFunc(maps.Values(byID), func(a, b *pool) int {
		return cmp.Or(cmp.Compare(a.driver, b.driver), cmp.Compare(a.name, b.name))
	})
}

func (c *catalog) addDevices(p *pool) {
	// A file written by hand may leave the count out.
	announced := p.slices[0].Spec.Pool.ResourceSliceCount
	p.incomplete = announced != 0 && announced != int64(len(p.slices))
	p.node, p.first = ptr.Deref(p.slices[0].Spec.NodeName, ""), int32(len(c.devices))
	for _, slice := range p.slices {
		if ptr.Deref(slice.Spec.NodeName, "") != p.node {
			p.node = ""
		}
		for i := range slice.Spec.Devices {
			d := device{&slice.Spec.Devices[i], p, slice}
			c.devices = append(c.devices, d)
			p.divisible = p.divisible || d.isShareable() || len(d.ConsumesCounters) > 0
			p.alpha = p.alpha || needsAlphaGate(d.Device)
		}
	}
	p.end = int32(len(c.devices))
	p.shape = sync.OnceValue(func() unique.Handle[string] { return shapeOf(p.slices) })
}

func needsAlphaGate(d *resourcev1.Device) bool {
	grouped := func(c resourcev1.DeviceCounterConsumption) bool { return len(c.CompatibilityGroups) > 0 }
	return len(d.NodeAllocatableResources) > 0 || slices.ContainsFunc(d.ConsumesCounters, grouped)
}

func shapeOf(pool []*resourcev1.ResourceSlice) unique.Handle[string] {
	var spec resourcev1.ResourceSliceSpec
	for _, slice := range pool {
		spec.SharedCounters = append(spec.SharedCounters, slice.Spec.SharedCounters...)
		for i := range slice.Spec.Devices {
			d := &slice.Spec.Devices[i]
			spec.Devices = append(spec.Devices, resourcev1.Device{
				Capacity: d.Capacity, ConsumesCounters: d.ConsumesCounters, AllowMultipleAllocations: d.AllowMultipleAllocations,
			})
		}
	}
	// API types always encode, and with their maps in order. Encoding caches text in quantities, hence the copy.
	data, _ := spec.DeepCopy().Marshal()
	return unique.Make(string(data))
}

var noDevices = &site{}

// siteOf returns the pools and devices that a node can use.
func (c *catalog) siteOf(node *cluster.Node) *site {
	own := cmp.Or(c.onNode[node.Name()], noDevices)
	if len(c.shared) == 0 {
		return own
	}
	s := &site{slices.Clone(own.pools), slices.Clone(own.devices)}
	for _, p := range c.shared {
		before := len(s.devices)
		for d := p.first; d < p.end; d++ {
			// The devices of one slice reach the same nodes, unless each names its own.
			this := c.devices[d]
			if d > p.first && this.slice == c.devices[d-1].slice && this.slice.Spec.PerDeviceNodeSelection == nil {
				if len(s.devices) > before && s.devices[len(s.devices)-1] == d-1 {
					s.devices = append(s.devices, d)
				}
			} else if this.reaches(node) {
				s.devices = append(s.devices, d)
			}
		}
		if len(s.devices) > before {
			s.pools = append(s.pools, p)
		}
	}
	slices.SortFunc(s.pools, func(a, b *pool) int { return a.index - b.index })
	slices.Sort(s.devices)
	return s
}
