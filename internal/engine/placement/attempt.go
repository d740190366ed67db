package placement

import (
	"maps"
	"slices"

	"github.com/willrun/willrun/internal/cluster"
	"github.com/willrun/willrun/internal/cluster/dra"
)

// scenario says which cluster an attempt sees.
type scenario struct {
	view *cluster.View
	// best leaves only the pods that never finish, and brings nodes back.
	best bool
	// keepAffinityTargets keeps, in the best case, the pods that the request's pod affinity selects.
	keepAffinityTargets bool
	// pooledShares bounds what GPUs hold, and chooses none for a share.
	pooledShares bool
}

// attempt is one try at placing pods in one scenario.
type attempt struct {
	scenario
	problem *problem
	states  []*groupState
	// evictBelow is the priority below which running pods give way at this point of the attempt.
	evictBelow int64
	// bindings are what the attempt has placed, in order, so that it can be undone. onNode has the same by node.
	bindings []binding
	onNode   map[int32][]binding
	// devices is nil unless some group has DRA claims.
	devices *dra.State
	// ownDomains are those of the scheduler's DomainKey, once they are needed.
	ownDomains *cluster.Domains
	// free is freeOn's scratch space.
	free []int64
	// volumes is nil until a claim needs it.
	volumes *assumedVolumes
}

// binding is some pods of a group on a node.
type binding struct {
	group      *groupState
	node       int32
	count      int
	evictBelow int64
	// firstWithDevices is how many pods had been given devices before these.
	firstWithDevices int
	// shares has those of each pod, and opened the whole GPUs that they are the first on.
	shares [][]cluster.GPUShare
	opened []string
}

// groupState is a podGroup in one attempt.
type groupState struct {
	*podGroup
	filters [scopes]filterSet
	// classes are the nodes that pass the perClass filters and offer its devices.
	classes []cluster.NodeClass
	// columns has an entry for each of its requests.
	columns []*cluster.Column
	// placed counts its pods that have nodes, and firstNode is that of the first.
	placed    int
	firstNode int32
	podCounters
	// exclusive is nil unless each unit of its pods gets a domain to itself.
	exclusive *exclusiveState
}

func (p *problem) newAttempt(s scenario, groups []*podGroup) *attempt {
	a := &attempt{problem: p, scenario: s}
	a.evictBelow = a.initialEvictBelow()
	for _, group := range groups {
		g := &groupState{podGroup: group, columns: make([]*cluster.Column, len(group.requests))}
		for i, amount := range group.requests {
			g.columns[i] = s.view.Column(amount.Name)
		}
		if group.devices != nil {
			a.trackDevices(g)
		}
		a.selectFilters(g, perClass)
		for _, class := range s.view.Classes(group.keys) {
			if a.offersDevices(group, class.Sample) && a.capacity(g, class.Members[0], perClass) > 0 {
				g.classes = append(g.classes, class)
			}
		}
		a.states = append(a.states, g)
	}
	a.countPods()
	a.countExclusivePods()
	for _, g := range a.states {
		a.selectFilters(g, perNode)
		a.selectFilters(g, perDomain)
	}
	return a
}

// initialEvictBelow is evictBelow between steps. In the best case, even a DaemonSet's pod yields to a higher priority.
func (a *attempt) initialEvictBelow() int64 {
	if a.best {
		return a.problem.preemptBelow
	}
	return noPreemption
}

// mayUse reports whether a node is in one of the group's classes.
func (g *groupState) mayUse(node int32) bool {
	return slices.ContainsFunc(g.classes, func(class cluster.NodeClass) bool {
		_, member := slices.BinarySearch(class.Members, node)
		return member
	})
}

// present reports whether a running pod is in the scenario, before any preemption.
func (a *attempt) present(pod *cluster.Pod) bool {
	if a.problem.ignores(pod) {
		return false
	}
	return !a.best || pod.Permanent || a.keepAffinityTargets && a.problem.isAffinityTarget(pod)
}

// stays reports whether a running pod keeps its room.
func (a *attempt) stays(pod *cluster.Pod) bool {
	return !a.problem.evicts(pod, a.evictBelow) && a.present(pod)
}

// bind places pods on a node.
func (a *attempt) bind(g *groupState, node int32, count int) {
	if a.onNode == nil {
		a.onNode = map[int32][]binding{}
	}
	a.bindVolumes(g, node, count)
	b := binding{group: g, node: node, count: count, evictBelow: a.evictBelow}
	if g.devices != nil {
		b.firstWithDevices = a.devices.Bound()
		a.devices.Bind(g.devices, a.view.Nodes[node], count)
	}
	if g.shares != nil && !a.pooledShares {
		a.bindShares(&b)
	}
	a.bindings = append(a.bindings, b)
	a.onNode[node] = append(a.onNode[node], b)
	if g.placed == 0 {
		g.firstNode = node
	}
	g.placed += count
	for _, counter := range g.countedBy {
		counter.add(node, count)
	}
}

// undo takes back all but the first keep bindings.
func (a *attempt) undo(keep int) {
	for _, b := range slices.Backward(a.bindings[keep:]) {
		a.onNode[b.node] = a.onNode[b.node][:len(a.onNode[b.node])-1]
		b.group.placed -= b.count
		if b.group.devices != nil {
			a.devices.Undo(b.firstWithDevices)
		}
		for _, counter := range b.group.countedBy {
			counter.add(b.node, -b.count)
		}
	}
	a.undoVolumes(keep)
	a.bindings = a.bindings[:keep]
}

// fitting returns the attempt's placement, with one assignment for each set and node.
func (a *attempt) fitting() Result {
	assignments := make([]Assignment, 0, len(a.onNode))
	for _, node := range slices.Sorted(maps.Keys(a.onNode)) {
		first := len(assignments)
		for _, b := range a.onNode[node] {
			at := slices.IndexFunc(assignments[first:], func(other Assignment) bool { return other.Set == b.group.Set })
			if at < 0 {
				at = len(assignments) - first
				assignments = append(assignments, Assignment{Set: b.group.Set, Pod: b.group.Pod, Node: a.view.Nodes[node]})
			}
			assignment := &assignments[first+at]
			assignment.Count += b.count
			assignment.Devices = append(assignment.Devices, a.allocationsOf(b)...)
			assignment.Shares = append(assignment.Shares, b.shares...)
			assignment.OpenedGPUs = append(assignment.OpenedGPUs, b.opened...)
		}
	}
	a.planVolumes(assignments)
	return Result{Outcome: Fits, Assignments: assignments, Victims: a.victims()}
}
