package dra

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/go-logr/logr"
	resourcev1 "k8s.io/api/resource/v1"
	"k8s.io/apimachinery/pkg/util/sets"
	"k8s.io/dynamic-resource-allocation/structured"
	"k8s.io/klog/v2"
	"k8s.io/utils/ptr"

	"github.com/willrun/willrun/internal/apis/nvidia"
	"github.com/willrun/willrun/internal/cluster"
	"github.com/willrun/willrun/internal/diag"
)

// The allocator's budget, in steps of its search. Steps, unlike a deadline, give one answer on any machine.
const (
	maxStepsPerPod    = 30_000
	maxStepsPerDemand = 300_000
)

// features are all that are beta or stable. Where a gate is off, no stored object has its fields.
var features = structured.Features{
	AdminAccess: true, PrioritizedList: true, PartitionableDevices: true, DeviceTaints: true,
	DeviceBindingAndStatus: true, ConsumableCapacity: true,
}

var errOutOfSteps = errors.New("out of steps")

// stepBudget is a context that ends after some calls of Err, which the allocator makes once for each step.
type stepBudget struct {
	context.Context
	left int
}

func (b *stepBudget) Err() error {
	if b.left <= 0 {
		return errOutOfSteps
	}
	b.left--
	return nil
}

// allocate returns devices for one more pod, or nil.
func (s *State) allocate(d *Demand, node *cluster.Node, pending []*Claim) []grant {
	at := d.siteOf(node)
	if _, ok := s.count(d, node); !ok || s.tooFewInAll(pending, at) {
		return nil
	}
	for _, claim := range pending {
		if s.brokenConstraint(claim, at) != nil {
			return nil
		}
	}
	steps := min(d.steps, maxStepsPerPod)
	budget := &stepBudget{klog.NewContext(context.Background(), logr.Discard()), steps}
	results, err := s.runAllocator(budget, node, at, pending)
	d.steps -= steps - budget.left
	switch {
	case err != nil && budget.left == 0:
		// The scheduler gives up on such a node too, and takes any other that fits.
		d.doubt(pending[0], diag.KnownNodes|diag.StartsLater, "the search for the devices of %s was cut short", pending[0])
	case errors.Is(err, structured.ErrFailedAllocationOnNode):
		d.doubt(pending[0], diag.KnownNodes|diag.StartsLater, "a driver publishes a resource pool that is not valid")
	case err != nil:
		d.doubt(pending[0], diag.KnownNodes|diag.Starts, "the scheduler gives up on a pod whenever it tries node %s: %v",
			node.Name(), err)
	}
	var grants []grant
	for i, result := range results {
		grants = append(grants, s.grantOf(pending[i], result, at))
	}
	return grants
}

// tooFewInAll reports whether the requests together need more devices than any of them could use.
func (s *State) tooFewInAll(pending []*Claim, at *site) bool {
	var alternatives []*alternative
	missing := 0
	for _, claim := range pending {
		for _, r := range claim.requests {
			if !r.alternatives[0].isAdmin() {
				missing += r.minCount()
				alternatives = append(alternatives, r.alternatives...)
			}
		}
	}
	for _, i := range at.devices {
		if !slices.ContainsFunc(alternatives, func(a *alternative) bool { return s.usable(a, i) }) {
			continue
		}
		if s.catalog.devices[i].isShareable() {
			return false
		}
		missing--
	}
	return missing > 0
}

// shortConstraint is a constraint that leaves a request fewer devices than it needs.
type shortConstraint struct {
	resourcev1.DeviceConstraint
	needs, has int
}

// brokenConstraint counts the devices that agree, or differ, in each constraint's attribute.
func (s *State) brokenConstraint(claim *Claim, at *site) *shortConstraint {
	for _, constraint := range claim.Spec.Devices.Constraints {
		for _, r := range claim.requests {
			if len(r.alternatives) > 1 || len(constraint.Requests) > 0 && !slices.Contains(constraint.Requests, r.name) {
				continue
			}
			if has := s.within(constraint, r.alternatives[0], at); has < r.minCount() {
				return &shortConstraint{constraint, r.minCount(), has}
			}
		}
	}
	return nil
}

// within returns the most devices that an alternative could get under one constraint.
func (s *State) within(constraint resourcev1.DeviceConstraint, a *alternative, at *site) (largest int) {
	attribute := attributeNamed(ptr.Deref(cmp.Or(constraint.MatchAttribute, constraint.DistinctAttribute), ""))
	counts := map[string]int{}
	for _, i := range at.devices {
		value := string(attribute.appendValue(nil, s.catalog.devices[i]))
		switch {
		case value == "" || !s.usable(a, i):
		case value[0] == 'l':
			// Lists match by their intersection, which is for the allocator to judge.
			return math.MaxInt32
		default:
			counts[value]++
			largest = max(largest, counts[value])
		}
	}
	if constraint.MatchAttribute == nil {
		return len(counts)
	}
	return largest
}

func (s *State) runAllocator(
	ctx context.Context, node *cluster.Node, at *site, pending []*Claim,
) ([]resourcev1.AllocationResult, error) {
	var claims []*resourcev1.ResourceClaim
	var classes classList
	for _, claim := range pending {
		claims = append(claims, s.objectOf(claim))
		for _, r := range claim.requests {
			for _, a := range r.alternatives {
				classes = append(classes, a.class)
			}
		}
	}
	allocator, err := structured.NewAllocator(ctx, features, s.allocatedOn(at), classes, s.slicesOf(at), compiled())
	if err != nil {
		return nil, err
	}
	return allocator.Allocate(ctx, node.Object, claims)
}

// objectOf returns a claim for the allocator. In the best case it tolerates the taints of unhealthy devices.
func (s *State) objectOf(claim *Claim) *resourcev1.ResourceClaim {
	object := &resourcev1.ResourceClaim{Spec: *claim.Spec}
	object.Name = cmp.Or(claim.Name, string(claim.Resource))
	if !s.best {
		return object
	}
	var health []resourcev1.DeviceToleration
	for _, key := range nvidia.HealthTaints {
		health = append(health, resourcev1.DeviceToleration{Key: key, Operator: resourcev1.DeviceTolerationOpExists})
	}
	object = object.DeepCopy()
	for _, r := range object.Spec.Devices.Requests {
		if r.Exactly != nil {
			r.Exactly.Tolerations = append(r.Exactly.Tolerations, health...)
		}
		for i := range r.FirstAvailable {
			r.FirstAvailable[i].Tolerations = append(r.FirstAvailable[i].Tolerations, health...)
		}
	}
	return object
}

// slicesOf returns the slices of a node's pools. In the best case, each pool is complete with the slices that it has.
func (s *State) slicesOf(at *site) (all []*resourcev1.ResourceSlice) {
	for _, p := range at.pools {
		for _, slice := range p.slices {
			if count := int64(len(p.slices)); slice.Spec.Pool.ResourceSliceCount != count && (s.best || !p.incomplete) {
				slice = new(*slice)
				slice.Spec.Pool.ResourceSliceCount = count
			}
			all = append(all, slice)
		}
	}
	return all
}

func (s *State) allocatedOn(at *site) structured.AllocatedState {
	state := structured.AllocatedState{
		AllocatedDevices: sets.New[structured.DeviceID](), AllocatedSharedDeviceIDs: sets.New[structured.SharedDeviceID](),
		AggregatedCapacity: structured.NewConsumedCapacityCollection(),
	}
	for _, p := range at.pools {
		for i := p.first; i < p.end; i++ {
			if s.taken[i] {
				state.AllocatedDevices.Insert(s.catalog.devices[i].id())
			}
			for _, share := range s.shares[i] {
				id := s.catalog.devices[i].id()
				state.AllocatedSharedDeviceIDs.Insert(structured.MakeSharedDeviceID(id, share.ShareID))
				state.AggregatedCapacity.Insert(structured.NewDeviceConsumedCapacity(id, share.ConsumedCapacity))
			}
		}
	}
	return state
}

func (s *State) grantOf(claim *Claim, allocation resourcev1.AllocationResult, at *site) grant {
	g := grant{claim: claim, results: allocation.Devices.Results, selector: allocation.NodeSelector}
	for _, result := range g.results {
		position := slices.IndexFunc(at.devices, func(i int32) bool {
			d := s.catalog.devices[i]
			return d.Name == result.Device && d.pool.poolID == poolID{result.Driver, result.Pool}
		})
		d := s.catalog.devices[at.devices[position]]
		g.pinned = g.pinned || d.slice.Spec.NodeName != nil || d.NodeName != nil || ptr.Deref(d.BindsToNode, false)
		g.positions = append(g.positions, position)
	}
	return g
}

// classList is the allocator's DeviceClassLister.
type classList []*resourcev1.DeviceClass

func (l classList) List() ([]*resourcev1.DeviceClass, error) { return l, nil }

func (l classList) Get(name string) (*resourcev1.DeviceClass, error) {
	if at := slices.IndexFunc(l, func(class *resourcev1.DeviceClass) bool { return class.Name == name }); at >= 0 {
		return l[at], nil
	}
	return nil, fmt.Errorf("there is no DeviceClass %s", name)
}
