package forecast

import (
	"encoding/binary"
	"maps"
	"math"
	"math/big"
	"slices"
	"strconv"
	"strings"

	corev1 "k8s.io/api/core/v1"

	"github.com/willrun/willrun/internal/cluster"
	"github.com/willrun/willrun/internal/engine/placement"
	"github.com/willrun/willrun/internal/engine/queue"
	"github.com/willrun/willrun/internal/workload"
)

// Judgement is the engine's answer for one waiting workload. It stands for all of the same shape.
type Judgement struct {
	// Workload is the pods as they would start.
	Workload *workload.Workload
	// Pending is nil unless it waits in a queue.
	Pending *queue.Pending
	// Demands are its pods, in each of the ways in which they may start.
	Demands []placement.Demand
	// Hopeless is set when it can never take quota or room.
	Hopeless bool
	// Starts reports whether so many copies of it would start at once in a view, and whether its queue would admit them.
	Starts func(view *cluster.View, copies int) (starts, admitted bool)
}

// shape is what waiting workloads share that start under the same conditions.
type shape struct {
	// index is its place among all shapes.
	index    int
	workload *workload.Workload
	place    *queue.Pending
	hopeless bool
	// preempts is set when it could evict other work.
	preempts bool
	judge    func(view *cluster.View, copies int) (starts, admitted bool)
	// waitsAdmitted is set once its queue is seen to admit more than the nodes hold. Its order then decides nothing.
	waitsAdmitted bool

	// constraints is the same in shapes that differ in nothing but their size.
	constraints string
	// interacts is set when more than amounts decides where its pods go, or where others may.
	interacts bool
	// namespaceQuota is its namespace, if that has a ResourceQuota.
	namespaceQuota string
	nodes          *nodeSet
	jobs           []*job

	// The rest is set for a shape whose start is wanted.
	wanted bool
	unit   unit
	// rivals has what each shape takes from it, by index, while it is being answered.
	rivals []rivalry
	// hasOneRival is set when one shape competes with it: as a rule, its own.
	hasOneRival bool
	// hasPreemptingRival is set when work that it waits for may be preempted, and then have its whole time again.
	hasPreemptingRival bool
	// enough is the most copies that make a difference.
	enough int
	// byDeadlines and byEstimates say how many copies fit over time.
	byDeadlines, byEstimates timeline
}

// nodeSet is the nodes that the pods of some shapes could use. Shapes are many, and these are few.
type nodeSet struct {
	// bits has one for each node.
	bits     big.Int
	overlaps map[*nodeSet]bool
}

func (n *nodeSet) overlapsWith(other *nodeSet) bool {
	if n == other {
		return n.bits.Sign() != 0
	}
	overlaps, known := n.overlaps[other]
	if !known {
		overlaps = new(big.Int).And(&n.bits, &other.bits).Sign() != 0
		n.overlaps[other] = overlaps
	}
	return overlaps
}

func (f *Forecast) nodesOf(namespace string, demands []placement.Demand) *nodeSet {
	bits := make([]byte, len(f.Cluster.Nodes)/8+1)
	for _, demand := range demands {
		ctx := workload.Context{Namespace: namespace, Cluster: f.Cluster, Policy: f.Policy}
		for _, class := range placement.Eligible(ctx, demand) {
			for _, node := range class.Members {
				bits[len(bits)-1-int(node)/8] |= 1 << (node % 8)
			}
		}
	}
	if f.nodeSets[string(bits)] == nil {
		set := &nodeSet{overlaps: map[*nodeSet]bool{}}
		set.bits.SetBytes(bits)
		f.nodeSets[string(bits)] = set
	}
	return f.nodeSets[string(bits)]
}

// keyOf returns the text that all workloads of a shape share, and the length of the part that is not about size.
func keyOf(w *Waiting) (key []byte, constraints int) {
	add := func(text string) { key = append(binary.AppendUvarint(key, uint64(len(text))), text...) }
	isLocal := func(volume corev1.Volume) bool { return !cluster.HasClaim(volume) }
	add(w.Ref.Namespace)
	add(w.Queue + " " + strings.Join(w.Flavors, " "))
	add(strconv.FormatBool(w.Workload.Gang || w.Workload.GangWhenQueued))
	for _, set := range w.Workload.Sets {
		spec := &set.Pod.Spec
		placed := corev1.PodSpec{
			NodeName: spec.NodeName, NodeSelector: spec.NodeSelector, Affinity: spec.Affinity, Tolerations: spec.Tolerations,
			TopologySpreadConstraints: spec.TopologySpreadConstraints, ResourceClaims: spec.ResourceClaims,
			SchedulerName: spec.SchedulerName, Priority: spec.Priority, SchedulingGates: spec.SchedulingGates,
			Volumes:    slices.DeleteFunc(slices.Clone(spec.Volumes), isLocal),
			Containers: []corev1.Container{{Ports: cluster.HostPorts(spec)}},
		}
		encoded, _ := placed.Marshal() // Only a buffer that is too short would fail.
		add(string(encoded))
		add(set.TopologyKey + " " + set.Exclusive.TopologyKey)
		for _, name := range slices.Sorted(maps.Keys(set.Pod.Annotations)) {
			add(name + "=" + set.Pod.Annotations[name])
		}
	}
	constraints = len(key)
	key = binary.AppendVarint(key, int64(w.Priority))
	for _, set := range w.Workload.Sets {
		for _, count := range []int32{set.Count, set.Needed, set.Queued, set.MinQueued} {
			key = binary.AppendVarint(key, int64(count))
		}
		for _, amount := range set.Requests {
			add(string(amount.Name))
			key = binary.AppendVarint(key, amount.Value)
		}
	}
	return key, constraints
}

func (f *Forecast) shapeOf(w *Waiting) *shape {
	key, constraints := keyOf(w)
	if known := f.shapes[string(key)]; known != nil {
		return known
	}
	judged := w.Judge()
	s := &shape{
		workload: judged.Workload, place: judged.Pending, hopeless: judged.Hopeless, judge: judged.Starts,
		constraints: string(key[:constraints]), index: len(f.shapesInOrder),
	}
	if len(cluster.Names[corev1.ResourceQuota](f.Cluster, w.Ref.Namespace)) > 0 {
		s.namespaceQuota = w.Ref.Namespace
	}
	s.nodes, s.interacts = f.nodesOf(w.Ref.Namespace, judged.Demands), slices.ContainsFunc(judged.Demands,
		placement.Demand.Interacts)
	f.shapes[string(key)], f.shapesInOrder = s, append(f.shapesInOrder, s)
	return s
}

func (s *shape) starts(view *cluster.View, copies int) bool {
	starts, admitted := s.judge(view, copies)
	s.waitsAdmitted = s.waitsAdmitted || admitted && !starts
	return starts
}

// devices returns the extended resources that its pods ask for.
func (s *shape) devices() (names []corev1.ResourceName) {
	for _, set := range s.workload.Sets {
		for _, amount := range set.Requests {
			if cluster.IsExtended(amount.Name) && !slices.Contains(names, amount.Name) {
				names = append(names, amount.Name)
			}
		}
	}
	return names
}

// rivalry is what one workload of another shape does to a shape.
type rivalry struct {
	// competes is set when the two want the same quota or nodes. The rest counts only then.
	competes bool
	// atMost is how many of its copies the other can keep from starting, which may be all. about is how many it would.
	atMost, about float64
	// passes is set when the other may start first although it is behind.
	passes bool
	// blocks is set when the other, by waiting ahead, can hold it back although there is room.
	blocks bool
}

func (s *shape) sameTree(other *shape) bool {
	return s.place != nil && other.place != nil && s.place.Tree == other.place.Tree
}

func (s *shape) sameQueue(other *shape) bool {
	return s.sameTree(other) && s.place.Queue == other.place.Queue
}

func (s *shape) rivalryWith(other *shape) rivalry {
	blocks := other != s && s.sameTree(other) && other.place.Strict
	if other.hopeless {
		blocks = blocks && s.sameQueue(other)
		return rivalry{competes: blocks, blocks: blocks}
	}
	if !s.sameTree(other) && (s.namespaceQuota == "" || s.namespaceQuota != other.namespaceQuota) &&
		!s.nodes.overlapsWith(other.nodes) && other != s {
		return rivalry{}
	}
	r := rivalry{competes: true, blocks: blocks}
	r.atMost, r.about = s.copiesTakenBy(other)
	// The scheduler retries pods in no fixed order. A queue offers the room to the first that fits.
	r.passes = !s.sameQueue(other) || !s.place.Strict && !other.isAtLeast(s)
	return r
}

// isAtLeast reports whether a shape fits only where another does.
func (s *shape) isAtLeast(other *shape) bool {
	return s == other || s.constraints == other.constraints &&
		slices.EqualFunc(s.workload.Sets, other.workload.Sets, func(a, b *workload.PodSet) bool {
			return a.MinQueued == 0 && a.Queued >= b.Queued &&
				!slices.ContainsFunc(b.Requests, func(asked cluster.Amount) bool { return a.Requests.Of(asked.Name) < asked.Value })
		})
}

// unit is a shape's largest pod set. scarce marks the requests that are likely to run out: its devices, if it has any.
type unit struct {
	*workload.PodSet
	scarce []bool
}

func unitOf(w *workload.Workload) (u unit) {
	if len(w.Sets) == 0 {
		return unit{PodSet: &workload.PodSet{}}
	}
	u.PodSet = slices.MaxFunc(w.Sets, func(a, b *workload.PodSet) int { return int(a.Count - b.Count) })
	devices := u.Requests.Any(cluster.IsExtended)
	for _, asked := range u.Requests {
		u.scarce = append(u.scarce, devices == cluster.IsExtended(asked.Name) && asked.Name != corev1.ResourcePods)
	}
	return u
}

// copiesTakenBy counts in pods of the shape's unit: a pod of twice their size takes the room of two.
func (s *shape) copiesTakenBy(other *shape) (atMost, about float64) {
	if other == s && !s.interacts {
		return 1, 1
	}
	unit := s.unit
	for _, set := range other.workload.Sets {
		var largest, ofScarce float64
		for i, asked := range unit.Requests {
			ratio := float64(set.Requests.Of(asked.Name)) / float64(asked.Value)
			largest = max(largest, ratio)
			if unit.scarce[i] {
				ofScarce = max(ofScarce, ratio)
			}
		}
		atMost += float64(set.Count) * math.Ceil(largest)
		about += float64(set.Count) * ofScarce
	}
	pods := float64(max(unit.Count, 1))
	if other == s {
		about = pods
	}
	if s.interacts || other.interacts || len(s.workload.Sets) > 1 {
		return forever, about / pods
	}
	return math.Ceil(atMost / pods), about / pods
}
