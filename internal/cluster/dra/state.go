package dra

import (
	"slices"

	corev1 "k8s.io/api/core/v1"
	resourcev1 "k8s.io/api/resource/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/utils/ptr"

	"github.com/willrun/willrun/internal/cluster"
	"github.com/willrun/willrun/internal/diag"
)

// State is which devices are taken in one scenario. It is for one goroutine.
type State struct {
	view     *cluster.View
	catalog  *catalog
	holdings holdings
	// best brings back unhealthy devices and incomplete pools, and keeps only the claims of pods that are present.
	best bool
	// present is nil where all claims stay.
	present func(*cluster.Pod) bool

	// loaded tells the pools whose stored allocations have been entered in taken and shares.
	loaded []bool
	taken  []bool
	// shares has the allocations of each device that several claims can use.
	shares map[int32][]*resourcev1.DeviceRequestAllocationResult
	// pods are those that were bound, in order. granted has their shared claims by name, and users counts their pods.
	pods    []boundPod
	granted map[string]*corev1.NodeSelector
	users   map[string]int

	// signature and values are scratch space.
	signature []byte
	values    []int32
}

type boundPod struct {
	demand *Demand
	node   *cluster.Node
	grants []grant
}

// grant is the allocation of one claim, in terms that hold for all nodes with one signature.
type grant struct {
	claim   *Claim
	results []resourcev1.DeviceRequestAllocationResult
	// positions has the index into the site's devices for each result.
	positions []int
	// pinned is set when only the node itself can use it. Otherwise those of selector can.
	pinned   bool
	selector *corev1.NodeSelector
}

func (g *grant) selectorOn(node *cluster.Node) *corev1.NodeSelector {
	if !g.pinned {
		return g.selector
	}
	return &corev1.NodeSelector{NodeSelectorTerms: []corev1.NodeSelectorTerm{{
		MatchFields: []corev1.NodeSelectorRequirement{
			{Key: metav1.ObjectNameField, Operator: corev1.NodeSelectorOpIn, Values: []string{node.Name()}},
		},
	}}}
}

// holdings are the stored allocations, by pool.
type holdings map[poolID][]holding

type holding struct {
	claim  *resourcev1.ResourceClaim
	result *resourcev1.DeviceRequestAllocationResult
}

// holdingsOf mirrors foreachAllocatedDevice,
// k8s.io/kubernetes@v1.36.3 pkg/scheduler/framework/plugins/dynamicresources.
func holdingsOf(claims []*resourcev1.ResourceClaim) holdings {
	all := holdings{}
	for _, claim := range claims {
		if claim.Status.Allocation == nil {
			continue
		}
		results := claim.Status.Allocation.Devices.Results
		for i := range results {
			if id := (poolID{results[i].Driver, results[i].Pool}); !ptr.Deref(results[i].AdminAccess, false) {
				all[id] = append(all[id], holding{claim, &results[i]})
			}
		}
	}
	return all
}

// NewState starts from the stored claims of the view that the demand was made for. A claim is released when present
// is false for all its pods. In the best case, so is one that no known pod holds.
func (d *Demand) NewState(best bool, present func(*cluster.Pod) bool) *State {
	return &State{
		view: d.view, catalog: d.catalog, holdings: cluster.Indexed(d.view, holdingsOf), best: best, present: present,
		loaded: make([]bool, len(d.catalog.pools)), taken: make([]bool, len(d.catalog.devices)),
		shares:  map[int32][]*resourcev1.DeviceRequestAllocationResult{},
		granted: map[string]*corev1.NodeSelector{}, users: map[string]int{},
	}
}

func (s *State) load(at *site) {
	for _, p := range at.pools {
		if s.loaded[p.index] {
			continue
		}
		s.loaded[p.index] = true
		for _, h := range s.holdings[p.poolID] {
			i := slices.IndexFunc(s.catalog.devices[p.first:p.end], func(d device) bool { return d.Name == h.result.Device })
			if i >= 0 && s.keeps(h.claim, p.node) {
				s.take(p.first+int32(i), h.result)
			}
		}
	}
}

// keeps reports whether an allocated claim stays so. Its pods are on the named node, unless that is "".
func (s *State) keeps(claim *resourcev1.ResourceClaim, node string) bool {
	if s.present == nil || len(claim.Status.ReservedFor) == 0 {
		return !s.best
	}
	return slices.ContainsFunc(claim.Status.ReservedFor, func(user resourcev1.ResourceClaimConsumerReference) bool {
		if pod := s.findPod(claim.Namespace, user.Name, node); pod != nil {
			return s.present(pod)
		}
		return !s.best
	})
}

func (s *State) findPod(namespace, name, node string) *cluster.Pod {
	if node == "" {
		return cluster.Derived(s.view, indexPods)[types.NamespacedName{Namespace: namespace, Name: name}]
	}
	if i, ok := s.view.Position(node); ok {
		for _, pod := range s.view.Usages[i].Pods {
			if pod.Name == name && pod.Namespace == namespace {
				return pod
			}
		}
	}
	return nil
}

type podsByName map[types.NamespacedName]*cluster.Pod

func indexPods(view *cluster.View) podsByName {
	pods := podsByName{}
	for pod := range view.Pods() {
		pods[types.NamespacedName{Namespace: pod.Namespace, Name: pod.Name}] = pod.Pod
	}
	return pods
}

func (s *State) take(device int32, result *resourcev1.DeviceRequestAllocationResult) {
	switch {
	case ptr.Deref(result.AdminAccess, false):
	case result.ShareID != nil:
		s.shares[device] = append(s.shares[device], result)
	default:
		s.taken[device] = true
	}
}

// release undoes the last take of a device.
func (s *State) release(device int32, result *resourcev1.DeviceRequestAllocationResult) {
	switch {
	case ptr.Deref(result.AdminAccess, false):
	case result.ShareID != nil:
		s.shares[device] = s.shares[device][:len(s.shares[device])-1]
	default:
		s.taken[device] = false
	}
}

// allocationOf returns the nodes from which a shared claim can be used, if it is allocated, and how many pods use it.
func (s *State) allocationOf(claim *Claim) (nodes *corev1.NodeSelector, users int, allocated bool) {
	if claim.Shared == nil {
		return nil, 0, false
	}
	users = s.users[claim.Name]
	if nodes, allocated = s.granted[claim.Name]; allocated {
		return nodes, users, true
	}
	status := &claim.Shared.Status
	if status.Allocation == nil || !s.keeps(claim.Shared, "") {
		return nil, users, false
	}
	if !s.best {
		users += len(status.ReservedFor)
	}
	return status.Allocation.NodeSelector, users, true
}

// isPending reports whether the next pod on a node needs devices for a claim.
func (s *State) isPending(claim *Claim, node *cluster.Node) bool {
	if claim.Resource != "" {
		return node.Allocatable.Of(claim.Resource) == 0
	}
	_, _, allocated := s.allocationOf(claim)
	return !allocated
}

// NeedsOneNode reports whether the next pod will allocate a shared claim that keeps all others on its node.
func (s *State) NeedsOneNode(d *Demand) bool {
	return slices.ContainsFunc(d.requests, func(r *request) bool {
		if _, _, allocated := s.allocationOf(r.claim); allocated || r.claim.Shared == nil {
			return false
		}
		_, remote := d.poolsMatching(r)
		return len(remote) == 0
	})
}

// Bind gives devices to pods that Fit has found room for.
func (s *State) Bind(d *Demand, node *cluster.Node, count int) {
	found := s.answerFor(d, node, count)
	for i := range count {
		var grants []grant
		if i < len(found.pods) {
			grants = found.pods[i]
		}
		s.push(boundPod{d, node, grants})
		d.doubtBinding(node, grants)
	}
}

func (d *Demand) doubtBinding(node *cluster.Node, grants []grant) {
	for _, g := range grants {
		for _, position := range g.positions {
			if conditions := d.catalog.devices[d.siteOf(node).devices[position]].BindingConditions; len(conditions) > 0 {
				d.doubt(g.claim, diag.Starts, "a device of %s is ready only once its driver reports %s", g.claim, conditions[0])
			}
		}
	}
}

func (s *State) push(pod boundPod) {
	s.pods = append(s.pods, pod)
	s.countUser(pod.demand, 1)
	devices := pod.demand.siteOf(pod.node).devices
	for _, g := range pod.grants {
		for i, position := range g.positions {
			s.take(devices[position], &g.results[i])
		}
		if g.claim.Shared != nil {
			s.granted[g.claim.Name] = g.selectorOn(pod.node)
		}
	}
}

func (s *State) countUser(d *Demand, change int) {
	for _, claim := range d.Claims {
		if claim.Shared != nil {
			s.users[claim.Name] += change
		}
	}
}

// Bound returns how many pods have been bound.
func (s *State) Bound() int { return len(s.pods) }

// Undo takes back all but the first keep pods.
func (s *State) Undo(keep int) {
	for _, pod := range slices.Backward(s.pods[keep:]) {
		s.countUser(pod.demand, -1)
		devices := pod.demand.siteOf(pod.node).devices
		for _, g := range pod.grants {
			for i, position := range g.positions {
				s.release(devices[position], &g.results[i])
			}
			if g.claim.Shared != nil {
				delete(s.granted, g.claim.Name)
			}
		}
	}
	s.pods = s.pods[:keep]
}
