package placement

import (
	"maps"
	"math"
	"slices"
	"strconv"

	corev1 "k8s.io/api/core/v1"

	"github.com/willrun/willrun/internal/apis/nvidia"
	"github.com/willrun/willrun/internal/cluster"
)

// terms say which cluster a board shows.
type terms struct {
	view *cluster.View
	// best leaves only the pods that never finish, and brings nodes back.
	best bool
	// neighboursStay keeps, in the best case, the pods that the request must be near.
	neighboursStay bool
}

// board is one attempt at placing pods.
type board struct {
	*problem
	terms
	pieces []*piece
	// evictBelow is the priority below which running pods give way at this point of the attempt.
	evictBelow int64
	// taken is what the attempt has placed, by node, and spots the same in order, so that it can be undone.
	taken map[int32][]spot
	spots []spot
	// free is room's scratch space.
	free []int64
}

type spot struct {
	piece      *piece
	node       int32
	count      int
	evictBelow int64
}

// piece is a shape on one board.
type piece struct {
	*shape
	// classes are the nodes that its selector, volumes and tolerations allow.
	classes []cluster.NodeClass
	// columns has an entry for each of its requests.
	columns []*cluster.Column
	neighbours
}

func (p *problem) newBoard(t terms, shapes []*shape) *board {
	b := &board{problem: p, terms: t}
	b.evictBelow = b.startingEviction()
	for _, s := range shapes {
		piece := &piece{shape: s, columns: make([]*cluster.Column, len(s.requests))}
		for i, amount := range s.requests {
			piece.columns[i] = t.view.Column(amount.Name)
		}
		for _, class := range t.view.Classes(s.keys) {
			if b.offersDevices(s, class.Sample) && s.tolerates(class.Sample, t.best) &&
				s.selector.Matches(class.Sample) && s.strandedVolume(class.Sample) == nil {
				piece.classes = append(piece.classes, class)
			}
		}
		b.pieces = append(b.pieces, piece)
	}
	b.countNeighbours()
	return b
}

// startingEviction is evictBelow at rest. In the best case, even a DaemonSet's pod gives way to a higher priority.
func (b *board) startingEviction() int64 {
	if b.best {
		return b.priority
	}
	return noEviction
}

// mayUse reports whether a node is in one of the piece's classes.
func (p *piece) mayUse(node int32) bool {
	return slices.ContainsFunc(p.classes, func(class cluster.NodeClass) bool {
		_, member := slices.BinarySearch(class.Members, node)
		return member
	})
}

// offersDevices rules out whole classes early: their members agree in extended resources.
func (b *board) offersDevices(s *shape, node *cluster.Node) bool {
	return !s.wantsGPU || b.AssumeRecovery || !slices.ContainsFunc(s.requests, func(a cluster.Amount) bool {
		return cluster.IsGPU(a.Name) && node.Allocatable.Of(a.Name) < a.Value
	})
}

// present reports whether a running pod is on the board, before any eviction.
func (b *board) present(pod *cluster.Pod) bool {
	if b.IgnorePod != nil && b.IgnorePod(pod) {
		return false
	}
	return !b.best || pod.Permanent || b.neighboursStay && b.isNeighbour(pod)
}

// stays reports whether a running pod keeps its room.
func (b *board) stays(pod *cluster.Pod) bool {
	return int64(pod.Priority) >= b.evictBelow && b.present(pod)
}

// freeOn returns what a node has left of each of a piece's requests. The next call overwrites it.
func (b *board) freeOn(p *piece, node int32) []int64 {
	free := b.free[:0]
	summed := b.IgnorePod == nil && !b.neighboursStay && (b.evictBelow == noEviction || int64(b.view.Usages[node].LowestPriority) >= b.evictBelow)
	for _, column := range p.columns {
		switch {
		case !summed:
			free = append(free, column.Allocatable[node])
		case b.best:
			free = append(free, column.Allocatable[node]-column.Permanent[node])
		default:
			free = append(free, column.Allocatable[node]-column.Used[node])
		}
	}
	b.free = free
	subtract := func(amounts cluster.Amounts, times int) {
		for i, asked := range p.requests {
			free[i] -= amounts.Of(asked.Name) * int64(times)
		}
	}
	if !summed {
		for _, pod := range b.view.Usages[node].Pods {
			if b.stays(pod) {
				subtract(pod.Requests, 1)
			}
		}
	}
	if len(b.spots) > 0 {
		for _, spot := range b.taken[node] {
			subtract(spot.piece.requests, spot.count)
		}
	}
	if !b.best && len(b.Reserved) > 0 {
		subtract(b.Reserved[b.view.Nodes[node].Name()], 1)
	}
	if b.best && b.AssumeRecovery {
		for i, asked := range p.requests {
			free[i] += missingDevices(b.view.Nodes[node], asked.Name)
		}
	}
	return free
}

// missingDevices returns how many more of a device a node would offer if it and its plugin were well.
func missingDevices(node *cluster.Node, name corev1.ResourceName) int64 {
	if !cluster.IsExtended(name) {
		return 0
	}
	offered, installed := node.Allocatable.Of(name), node.Capacity.Of(name)
	if name == nvidia.GPU {
		if count, err := strconv.ParseInt(node.Label(nvidia.CountLabel), 10, 32); err == nil {
			installed = max(installed, count)
		}
	}
	if installed == 0 && cluster.IsGPU(name) && node.Label(nvidia.PresentLabel) == "true" &&
		!node.Allocatable.Any(cluster.IsGPU) {
		// The node has GPUs and does not say yet which, or how many.
		return math.MaxInt32
	}
	return max(installed-offered, 0)
}

// room returns how many more pods of a piece a node holds, its neighbours aside.
func (b *board) room(p *piece, node int32) int {
	most := int64(math.MaxInt32)
	for i, free := range b.freeOn(p, node) {
		asked := p.requests[i].Value
		if free < asked {
			return 0
		}
		most = min(most, free/asked)
	}
	if b.unwell(p, node) {
		return 0
	}
	if len(p.ports) > 0 {
		if b.portsTaken(p, node) {
			return 0
		}
		return 1
	}
	return int(most)
}

func (b *board) unwell(p *piece, node int32) bool {
	return b.AvoidUnhealthyGPUs && !b.best && p.wantsGPU && b.view.Nodes[node].Unhealthy(b.view.Now())
}

func (b *board) portsTaken(p *piece, node int32) bool {
	if load := b.view.Usages[node]; load.HasHostPorts {
		for _, pod := range load.Pods {
			if clash(p.ports, pod.HostPorts) && b.stays(pod) {
				return true
			}
		}
	}
	return slices.ContainsFunc(b.taken[node], func(s spot) bool { return clash(p.ports, s.piece.ports) })
}

// put places pods on a node.
func (b *board) put(p *piece, node int32, count int) {
	if b.taken == nil {
		b.taken = map[int32][]spot{}
	}
	placed := spot{p, node, count, b.evictBelow}
	b.spots, b.taken[node] = append(b.spots, placed), append(b.taken[node], placed)
	for _, counter := range p.countedBy {
		counter.add(node, count)
	}
}

// undo takes back all but the first keep spots.
func (b *board) undo(keep int) {
	for _, spot := range slices.Backward(b.spots[keep:]) {
		b.taken[spot.node] = b.taken[spot.node][:len(b.taken[spot.node])-1]
		for _, counter := range spot.piece.countedBy {
			counter.add(spot.node, -spot.count)
		}
	}
	b.spots = b.spots[:keep]
}

// result lists the spots, one for each demand and node.
func (b *board) result() []Assignment {
	spots := make([]Assignment, 0, len(b.taken))
	for _, node := range slices.Sorted(maps.Keys(b.taken)) {
		first := len(spots)
		for _, placed := range b.taken[node] {
			if at := slices.IndexFunc(spots[first:], func(s Assignment) bool { return s.Demand == placed.piece.index }); at >= 0 {
				spots[first+at].Count += placed.count
			} else {
				spots = append(spots, Assignment{placed.piece.index, b.view.Nodes[node], placed.count})
			}
		}
	}
	return spots
}
