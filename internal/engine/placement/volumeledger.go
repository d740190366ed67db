package placement

import (
	"slices"
	"sort"

	"github.com/willrun/willrun/internal/cluster"
	"github.com/willrun/willrun/internal/engine/volumes"
	"github.com/willrun/willrun/internal/workload"
)

// volumeLedger is what the claims of an attempt's pods have taken.
type volumeLedger struct {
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

// ledger returns the attempt's ledger, which only pods with claims pay for.
func (a *attempt) ledger() *volumeLedger {
	if a.volumes == nil {
		a.volumes = &volumeLedger{
			attempt: a, usage: volumes.UsageOf(a.problem.Cluster),
			taken: map[string]bool{}, drawn: map[string]int64{}, freed: map[string]int64{},
			shared: map[string]grant{}, unbound: map[setVolume]int{},
		}
		a.volumes.enterEarlierPlans()
		a.volumes.enterFreedRoom()
	}
	return a.volumes
}

func (l *volumeLedger) attachments() volumes.Attachments {
	if l.attached == nil {
		l.attached = new(volumes.AttachmentsOf(l.attempt.problem.Cluster))
	}
	return *l.attached
}

// nodeOfPool returns a node that exists, or nil.
func (l *volumeLedger) nodeOfPool(pool string) *cluster.Node {
	if l.pools == nil {
		l.pools = map[string]*cluster.Node{}
		for _, node := range slices.Backward(l.attempt.problem.Cluster.Nodes) {
			l.pools[node.Pool()] = node
		}
	}
	return l.pools[pool]
}

// enterEarlierPlans enters what the workloads that were judged before have taken.
func (l *volumeLedger) enterEarlierPlans() {
	a := l.attempt
	for _, pod := range l.usage.Planned {
		if a.best || !a.present(pod.Pod) {
			continue
		}
		for _, planned := range pod.PlannedVolumes {
			l.taken[planned.Volume] = true
			if planned.Capacity != "" {
				l.drawn[planned.Capacity] += planned.Size
			}
			if _, seen := l.shared[planned.Claim]; !seen && planned.Claim != "" && pod.Namespace == a.problem.Namespace {
				l.shared[planned.Claim] = grant{volume: &volumes.Source{Name: planned.Volume}, node: pod.Node, earlier: true}
			}
		}
	}
}

// enterFreedRoom gives the room of ephemeral volumes back to the capacities that their nodes draw on.
func (l *volumeLedger) enterFreedRoom() {
	a, done := l.attempt, map[string]bool{}
	for _, g := range a.problem.groups {
		for _, claim := range g.volumes {
			if claim.Capacities != nil && !done[claim.Class] {
				done[claim.Class] = true
				l.enterFreedRoomOf(claim)
			}
		}
	}
}

func (l *volumeLedger) enterFreedRoomOf(claim *volumes.Claim) {
	a := l.attempt
	for _, volume := range volumes.EphemeralVolumes(a.problem.Cluster) {
		node, bound := a.view.Position(volume.Pod.NodeName)
		if !bound || volume.Class != claim.Class || a.present(volume.Pod) {
			continue
		}
		for _, capacity := range claim.Capacities.From(a.view.Nodes[node]) {
			l.freed[capacity.Name] += volume.Size
		}
	}
}

// largestVolume returns the most that a capacity can still give one claim. Until something is drawn from it,
// that mirrors volumeLimit, k8s.io/kubernetes@v1.36.3 pkg/scheduler/framework/plugins/volumebinding.
func (l *volumeLedger) largestVolume(capacity *volumes.Source) int64 {
	freed, drawn := l.freed[capacity.Name], l.drawn[capacity.Name]
	if l.attempt.problem.thinVolumes {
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
func (l *volumeLedger) serve(g *groupState, node int32) (failed int) {
	for i, claim := range g.volumes {
		granted := grant{claim: claim, set: g.Set, node: node, binding: len(l.attempt.bindings)}
		if !l.findSource(&granted) {
			return i
		}
		l.grants = append(l.grants, granted)
		l.enter(granted, 1)
	}
	return -1
}

// findSource prefers a volume that exists to a new one, as the scheduler does.
func (l *volumeLedger) findSource(granted *grant) bool {
	a, claim := l.attempt, granted.claim
	node := a.view.Nodes[granted.node]
	if first, served := l.shared[claim.Name]; served {
		granted.repeated, granted.volume = true, first.volume
		isFirst := func(source *volumes.Source) bool { return source.Name == first.volume.Name }
		return first.volume == nil || !slices.ContainsFunc(claim.Volumes.All, isFirst) ||
			slices.ContainsFunc(claim.Volumes.From(node), isFirst)
	}
	mayBind := l.unbound[setVolume{granted.set, claim.Index}] < claim.MaxUnbound
	for _, volume := range claim.Volumes.From(node) {
		if !l.taken[volume.Name] && (volume.Retained || mayBind && a.isReturned(volume)) {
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
		if l.largestVolume(capacity) >= claim.Size {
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

// enter adds a grant to the sums, or with a sign of -1 takes it off.
func (l *volumeLedger) enter(granted grant, sign int) {
	claim := granted.claim
	if granted.repeated {
		return
	}
	if granted.volume != nil {
		l.taken[granted.volume.Name] = sign > 0
	}
	if granted.capacity != nil {
		l.drawn[granted.capacity.Name] += int64(sign) * claim.Size
	}
	switch {
	case !claim.PerPod() && sign > 0:
		l.shared[claim.Name] = granted
	case !claim.PerPod():
		delete(l.shared, claim.Name)
	case granted.volume == nil || !granted.volume.Retained:
		l.unbound[setVolume{granted.set, claim.Index}] += sign
	}
}

// rollBack takes back all but the first keep grants.
func (l *volumeLedger) rollBack(keep int) {
	for _, granted := range slices.Backward(l.grants[keep:]) {
		l.enter(granted, -1)
	}
	l.grants = l.grants[:keep]
}

// bindVolumes serves the claims of pods that are about to be bound. The filters have found that it can.
func (a *attempt) bindVolumes(g *groupState, node int32, count int) {
	for pod := 0; pod < count && len(g.volumes) > 0; pod++ {
		a.ledger().serve(g, node)
	}
}

// undoVolumes takes back the grants of all but the first keep bindings.
func (a *attempt) undoVolumes(keep int) {
	if l := a.volumes; l != nil {
		l.rollBack(sort.Search(len(l.grants), func(i int) bool { return l.grants[i].binding >= keep }))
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
