package placement

import (
	"slices"
	"sort"

	"github.com/willrun/willrun/internal/cluster"
	"github.com/willrun/willrun/internal/engine/volumes"
	"github.com/willrun/willrun/internal/workload"
)

// assumedVolumes is what the claims of an attempt's pods have taken.
type assumedVolumes struct {
	attempt *attempt
	usage   *volumes.Usage
	grants  []grant
	// taken has the PersistentVolumes, and drawn the bytes of each capacity, by name.
	taken map[string]bool
	drawn map[string]int64
	// freed is the bytes that each capacity gets back from the pods that are not in the scenario.
	freed map[string]int64
	// shared has the first grant of each claim that pods share.
	shared map[string]grant
	// unbound counts the pods of a set that did not get a retained volume.
	unbound map[setVolume]int

	attached *volumes.Attachments
	pools    map[string]*cluster.Node
}

type setVolume struct {
	set   *workload.PodSet
	index int
}

// grant is one claim of one pod, with the volume or the capacity that serves it, if it takes any.
type grant struct {
	claim            *volumes.Claim
	set              *workload.PodSet
	volume, capacity *volumes.Source
	node             int32
	// binding is the pod's index in the attempt's bindings.
	binding int
	// repeated is set when another pod has the claim already, and earlier when that is of another workload.
	repeated, earlier bool
}

// assumed is built on first use, so that only pods with claims pay for it.
func (a *attempt) assumed() *assumedVolumes {
	if a.volumes == nil {
		a.volumes = &assumedVolumes{
			attempt: a, usage: volumes.UsageOf(a.problem.Cluster),
			taken: map[string]bool{}, drawn: map[string]int64{}, freed: map[string]int64{},
			shared: map[string]grant{}, unbound: map[setVolume]int{},
		}
		a.volumes.addEarlierPlans()
		a.volumes.addFreedRoom()
	}
	return a.volumes
}

func (v *assumedVolumes) attachments() volumes.Attachments {
	if v.attached == nil {
		v.attached = new(volumes.AttachmentsOf(v.attempt.problem.Cluster))
	}
	return *v.attached
}

// nodeOfPool returns a node that exists, or nil.
func (v *assumedVolumes) nodeOfPool(pool string) *cluster.Node {
	if v.pools == nil {
		v.pools = map[string]*cluster.Node{}
		for _, node := range slices.Backward(v.attempt.problem.Cluster.Nodes) {
			v.pools[node.Pool()] = node
		}
	}
	return v.pools[pool]
}

// addEarlierPlans adds what the workloads that were judged before have taken.
func (v *assumedVolumes) addEarlierPlans() {
	a := v.attempt
	for _, pod := range v.usage.Planned {
		if a.best || !a.present(pod.Pod) {
			continue
		}
		for _, planned := range pod.PlannedVolumes {
			v.taken[planned.Volume] = true
			if planned.Capacity != "" {
				v.drawn[planned.Capacity] += planned.Size
			}
			if _, seen := v.shared[planned.Claim]; !seen && planned.Claim != "" && pod.Namespace == a.problem.Namespace {
				v.shared[planned.Claim] = grant{volume: &volumes.Source{Name: planned.Volume}, node: pod.Node, earlier: true}
			}
		}
	}
}

// addFreedRoom gives the room of ephemeral volumes back to the capacities that their nodes draw on.
func (v *assumedVolumes) addFreedRoom() {
	a, done := v.attempt, map[string]bool{}
	for _, g := range a.problem.groups {
		for _, claim := range g.volumes {
			if claim.Capacities != nil && !done[claim.Class] {
				done[claim.Class] = true
				v.addFreedRoomOf(claim)
			}
		}
	}
}

func (v *assumedVolumes) addFreedRoomOf(claim *volumes.Claim) {
	a := v.attempt
	for _, volume := range volumes.EphemeralVolumes(a.problem.Cluster) {
		node, bound := a.view.Position(volume.Pod.NodeName)
		if !bound || volume.Class != claim.Class || a.present(volume.Pod) {
			continue
		}
		for _, capacity := range claim.Capacities.From(a.view.Nodes[node]) {
			v.freed[capacity.Name] += volume.Size
		}
	}
}

// largestVolume returns the most that a capacity can still give one claim. Until something is drawn from it,
// that mirrors volumeLimit, k8s.io/kubernetes@v1.36.3 pkg/scheduler/framework/plugins/volumebinding.
func (v *assumedVolumes) largestVolume(capacity *volumes.Source) int64 {
	freed, drawn := v.freed[capacity.Name], v.drawn[capacity.Name]
	if v.attempt.problem.thinVolumes {
		drawn = 0
	}
	left := max(capacity.Size+freed-drawn, 0)
	switch {
	case capacity.MaxVolume == nil:
		return left
	case drawn == 0 || capacity.Size == 0:
		return *capacity.MaxVolume + freed
	}
	return min(*capacity.MaxVolume+freed, left)
}

// serve grants the claims of one more pod on a node. It returns the first that it cannot serve, or -1.
func (v *assumedVolumes) serve(g *groupState, node int32) (failed int) {
	for i, claim := range g.volumes {
		granted := grant{claim: claim, set: g.Set, node: node, binding: len(v.attempt.bindings)}
		if !v.findSource(&granted) {
			return i
		}
		v.grants = append(v.grants, granted)
		v.add(granted, 1)
	}
	return -1
}

// findSource prefers a volume that exists to a new one, as the scheduler does.
func (v *assumedVolumes) findSource(granted *grant) bool {
	a, claim := v.attempt, granted.claim
	node := a.view.Nodes[granted.node]
	if first, served := v.shared[claim.Name]; served {
		granted.repeated, granted.volume = true, first.volume
		isFirst := func(source *volumes.Source) bool { return source.Name == first.volume.Name }
		return first.volume == nil || !slices.ContainsFunc(claim.Volumes.All, isFirst) ||
			slices.ContainsFunc(claim.Volumes.From(node), isFirst)
	}
	mayBind := v.unbound[setVolume{granted.set, claim.Index}] < claim.MaxUnbound
	for _, volume := range claim.Volumes.From(node) {
		if !v.taken[volume.Name] && (volume.Retained || mayBind && a.isReturned(volume)) {
			granted.volume = volume
			return true
		}
	}
	if claim.Bound {
		return true
	}
	if !mayBind || !claim.Provisions || !claim.Reach.Includes(node) {
		return false
	}
	if claim.Capacities == nil {
		return true
	}
	for _, capacity := range claim.Capacities.From(node) {
		if v.largestVolume(capacity) >= claim.Size {
			granted.capacity = capacity
			return true
		}
	}
	return false
}

// isReturned reports whether a volume's last claim is gone in the scenario, if it has one.
func (a *attempt) isReturned(volume *volumes.Source) bool {
	if volume.User != nil {
		return !a.present(volume.User)
	}
	return !volume.Taken || a.best
}

// add adds a grant to the sums, or with a sign of -1 takes it off.
func (v *assumedVolumes) add(granted grant, sign int) {
	claim := granted.claim
	if granted.repeated {
		return
	}
	if granted.volume != nil {
		v.taken[granted.volume.Name] = sign > 0
	}
	if granted.capacity != nil {
		v.drawn[granted.capacity.Name] += int64(sign) * claim.Size
	}
	switch {
	case !claim.PerPod() && sign > 0:
		v.shared[claim.Name] = granted
	case !claim.PerPod():
		delete(v.shared, claim.Name)
	case granted.volume == nil || !granted.volume.Retained:
		v.unbound[setVolume{granted.set, claim.Index}] += sign
	}
}

// rollBack takes back all but the first keep grants.
func (v *assumedVolumes) rollBack(keep int) {
	for _, granted := range slices.Backward(v.grants[keep:]) {
		v.add(granted, -1)
	}
	v.grants = v.grants[:keep]
}

// bindVolumes serves the claims of pods that are about to be bound. The filters have found that it can.
func (a *attempt) bindVolumes(g *groupState, node int32, count int) {
	for pod := 0; pod < count && len(g.volumes) > 0; pod++ {
		a.assumed().serve(g, node)
	}
}

// undoVolumes takes back the grants of all but the first keep bindings.
func (a *attempt) undoVolumes(keep int) {
	if v := a.volumes; v != nil {
		v.rollBack(sort.Search(len(v.grants), func(i int) bool { return v.grants[i].binding >= keep }))
	}
}

// planVolumes adds to each assignment what the claims of its pods take.
func (a *attempt) planVolumes(assignments []Assignment) {
	if a.volumes == nil {
		return
	}
	type place struct {
		set  *workload.PodSet
		node *cluster.Node
	}
	byPlace := map[place][][]cluster.PlannedVolume{}
	for _, granted := range a.volumes.grants {
		at := place{granted.set, a.view.Nodes[granted.node]}
		pods := byPlace[at]
		if granted.claim == a.bindings[granted.binding].group.volumes[0] {
			pods = append(pods, nil)
		}
		if !granted.claim.Bound {
			pods[len(pods)-1] = append(pods[len(pods)-1], granted.planned())
		}
		byPlace[at] = pods
	}
	for i, assignment := range assignments {
		assignments[i].Volumes = byPlace[place{assignment.Set, assignment.Node}]
	}
}

func (g grant) planned() cluster.PlannedVolume {
	claim := g.claim
	planned := cluster.PlannedVolume{
		PodVolume: claim.Volume.Name, Claim: claim.Name, Class: claim.Class, Driver: claim.Driver, Size: claim.Size,
		NewClaim: claim.PerPod() || claim.Existing == 0,
	}
	if g.volume != nil {
		planned.Volume = g.volume.Name
		planned.NewClaim = planned.NewClaim && !g.volume.Retained
	}
	if g.capacity != nil {
		planned.Capacity = g.capacity.Name
	}
	return planned
}
