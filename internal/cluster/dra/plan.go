package dra

import (
	"cmp"
	"fmt"
	"slices"

	resourcev1 "k8s.io/api/resource/v1"
	"k8s.io/apimachinery/pkg/types"

	"github.com/willrun/willrun/internal/cluster"
	"github.com/willrun/willrun/internal/kinds"
)

// Allocation is one claim of one pod, with the devices that it would get.
type Allocation struct {
	Claim *Claim
	// Result is nil for a shared claim that has its devices already.
	Result *resourcev1.AllocationResult
}

// AllocationsOf returns the claims of the nth pod that was bound.
func (s *State) AllocationsOf(n int) (allocations []Allocation) {
	pod := s.pods[n]
	devices := pod.demand.siteOf(pod.node).devices
	for _, claim := range pod.demand.Claims {
		at := slices.IndexFunc(pod.grants, func(g grant) bool { return g.claim == claim })
		if at < 0 {
			if claim.Shared != nil {
				allocations = append(allocations, Allocation{Claim: claim})
			}
			continue
		}
		g := &pod.grants[at]
		result := &resourcev1.AllocationResult{NodeSelector: g.selectorOn(pod.node)}
		result.Devices.Results = slices.Clone(g.results)
		for i, position := range g.positions {
			d, r := s.catalog.devices[devices[position]], &result.Devices.Results[i]
			r.Driver, r.Pool, r.Device = d.pool.driver, d.pool.name, d.Name
		}
		allocations = append(allocations, Allocation{claim, result})
	}
	return allocations
}

// Reservations are the ResourceClaims as new pods would leave them.
type Reservations struct {
	// Generated are the claims that are made for the pods.
	Generated []*resourcev1.ResourceClaim
	shared    []*resourcev1.ResourceClaim
}

// Reserve adds the claims of one pod.
func (r *Reservations) Reserve(pod *cluster.Pod, allocations []Allocation) {
	for i, allocation := range allocations {
		var claim *resourcev1.ResourceClaim
		if shared := allocation.Claim.Shared; shared != nil {
			claim = r.copyOf(shared)
		} else {
			claim = &resourcev1.ResourceClaim{Spec: *allocation.Claim.Spec}
			// No real claim has a space in its name.
			claim.Namespace, claim.Name = pod.Namespace, fmt.Sprintf("claim %d of %s %s", i, pod.OwnerKind, pod.Name)
			if allocation.Claim.Resource != "" {
				cluster.Annotate(claim, resourcev1.ExtendedResourceClaimAnnotation, "true")
			}
			r.Generated = append(r.Generated, claim)
		}
		claim.Status.Allocation = cmp.Or(allocation.Result, claim.Status.Allocation)
		claim.Status.ReservedFor = append(claim.Status.ReservedFor,
			resourcev1.ResourceClaimConsumerReference{Resource: "pods", Name: pod.Name})
	}
}

func (r *Reservations) copyOf(shared *resourcev1.ResourceClaim) *resourcev1.ResourceClaim {
	for _, claim := range r.shared {
		if claim.Name == shared.Name {
			return claim
		}
	}
	r.shared = append(r.shared, shared.DeepCopy())
	return r.shared[len(r.shared)-1]
}

// Changes returns what makes a view show the claims.
func (r *Reservations) Changes() (changes []cluster.Change) {
	for _, claim := range slices.Concat(r.Generated, r.shared) {
		changes = append(changes, cluster.PutObject(claim))
	}
	return changes
}

// Release returns the changes that free the devices of the pods which some other changes remove.
func Release(view *cluster.View, removals []cluster.Change) (changes []cluster.Change) {
	view = view.Unrecorded()
	if len(removals) == 0 || len(view.Objects(kinds.For[resourcev1.ResourceClaim](), "")) == 0 {
		return nil
	}
	before, after := cluster.Derived(view, indexPods), indexPods(view.Apply(removals...))
	for claim := range cluster.List[resourcev1.ResourceClaim](view, "") {
		stays := func(user resourcev1.ResourceClaimConsumerReference) bool {
			name := types.NamespacedName{Namespace: claim.Namespace, Name: user.Name}
			return before[name] == nil || after[name] != nil
		}
		if users := claim.Status.ReservedFor; len(users) > 0 && !slices.ContainsFunc(users, stays) {
			released := *claim
			released.Status = resourcev1.ResourceClaimStatus{}
			changes = append(changes, cluster.PutObject(&released))
		}
	}
	return changes
}
