package forecast

import (
	"cmp"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/willrun/willrun/internal/cluster"
	"github.com/willrun/willrun/internal/engine/queue"
)

// holder is a workload that has quota, or pods on nodes.
type holder struct {
	cluster.Ref
	lifetime
	// entry is nil unless a queue has admitted it.
	entry *queue.Entry
	pods  []cluster.BoundPod
}

// findHolders returns all that holds something and can end, the first to end first.
func (f *Forecast) findHolders(view *cluster.View, entries []queue.Entry) (holders []*holder) {
	admitted := queue.NewIndex(entries, queue.Admitted)
	ofEntry := map[*queue.Entry]*holder{}
	for i := range entries {
		if entry := &entries[i]; entry.State == queue.Admitted {
			ofEntry[entry] = &holder{Ref: entry.Owner, entry: entry}
			holders = append(holders, ofEntry[entry])
		}
	}
	ofOwner := map[cluster.Ref]*holder{}
	for pod := range view.Pods() {
		if pod.Permanent {
			continue
		}
		h := cmp.Or(ofEntry[admitted.Of(pod.Pod)], ofOwner[pod.Owner()])
		if h == nil {
			h = &holder{Ref: pod.Owner()}
			ofOwner[h.Ref], holders = h, append(holders, h)
		}
		h.pods = append(h.pods, pod)
	}
	for _, h := range holders {
		h.lifetime = f.lifetimeOfHolder(h)
	}
	slices.SortStableFunc(holders, func(a, b *holder) int { return cmp.Compare(a.likely(), b.likely()) })
	return holders
}

func (f *Forecast) lifetimeOfHolder(h *holder) lifetime {
	r, started, limit := f.runOf(h.Ref), f.now, time.Duration(0)
	if len(h.pods) > 0 && h.pods[0].StartTime != 0 {
		first := h.pods[0]
		started = time.Unix(int64(first.StartTime), 0)
		if first.OwnerKind == "" && first.ActiveDeadlineSeconds > 0 && len(h.pods) == 1 {
			r.object = &corev1.Pod{
				Spec:   corev1.PodSpec{ActiveDeadlineSeconds: new(int64(first.ActiveDeadlineSeconds))},
				Status: corev1.PodStatus{StartTime: new(metav1.NewTime(started))},
			}
		}
	}
	if h.entry != nil {
		if h.entry.Started.IsZero() && !h.entry.Planned && len(h.pods) == 0 {
			// Its time does not count yet, and nothing tells when it will.
			return lifetime{atMost: forever, about: forever}
		}
		started, limit = cmp.Or(h.entry.Started, f.now), h.entry.Limit
	}
	var grace uint32
	for _, pod := range h.pods {
		grace = max(grace, pod.GraceSeconds)
	}
	return f.lifetimeOf(r, started, limit, grace)
}

// release returns what makes a view show that the holder has ended.
func (h *holder) release(changes []cluster.Change) []cluster.Change {
	if h.entry != nil {
		changes = append(changes, cluster.DeleteObject(h.entry.Object))
	}
	for _, pod := range h.pods {
		changes = append(changes, cluster.RemovePod(pod.Pod))
	}
	return changes
}

// holds returns how much of a resource it keeps from a shape: of its quota, or else on its nodes.
func (h *holder) holds(s *shape, name corev1.ResourceName) (value int64) {
	if h.entry != nil && s.place != nil && h.entry.Tree == s.place.Tree {
		return h.entry.Usage.Of(name)
	}
	sameQuota := s.namespaceQuota != "" && s.namespaceQuota == h.Namespace
	for _, pod := range h.pods {
		if sameQuota || s.nodes.bits.Bit(int(pod.Node)) == 1 {
			value += pod.Requests.Of(name)
		}
	}
	return value
}

// held is who holds one resource that a shape waits for.
type held struct {
	resource corev1.ResourceName
	holders  []*holder
	// deadlines are theirs, in rising order.
	deadlines []seconds
	// perOwner counts the holders of each workload.
	perOwner map[cluster.Ref]int
}

// heldKey has all of a shape that holds reads.
type heldKey struct {
	nodes                *nodeSet
	tree, namespaceQuota string
	resource             corev1.ResourceName
}

// heldFrom returns those that hold a shape's devices, or else its CPU, or else anything.
func (f *Forecast) heldFrom(s *shape, all []*holder) (found *held) {
	key := heldKey{nodes: s.nodes, namespaceQuota: s.namespaceQuota}
	if s.place != nil {
		key.tree = s.place.Tree
	}
	for _, key.resource = range append(s.devices(), corev1.ResourceCPU, corev1.ResourceMemory, corev1.ResourcePods) {
		if found = f.held[key]; found == nil {
			found = &held{resource: key.resource, perOwner: map[cluster.Ref]int{}}
			for _, h := range all {
				if h.holds(s, key.resource) > 0 {
					found.holders, found.deadlines = append(found.holders, h), append(found.deadlines, h.atMost)
					found.perOwner[h.Ref]++
				}
			}
			slices.Sort(found.deadlines)
			f.held[key] = found
		}
		if len(found.holders) > 0 {
			break
		}
	}
	return found
}

// nameHolders tells a job of the first holders. Some of its own pods may have nodes, but it does not wait for those.
func (f *Forecast) nameHolders(j *job, held *held) {
	const maxHolders = 3
	w := j.when
	w.HolderCount = len(held.holders) - held.perOwner[j.Ref]
	for _, h := range held.holders {
		if len(w.Holders) == maxHolders {
			return
		}
		if h.Ref != j.Ref {
			holds := cluster.Amount{Name: held.resource, Value: h.holds(j.shape, held.resource)}
			w.Holders = append(w.Holders, f.describe(h, holds, j.Namespace))
		}
	}
}

// describe returns the holder as the reader of a namespace sees it.
func (f *Forecast) describe(h *holder, holds cluster.Amount, namespace string) Holder {
	described := Holder{Holds: holds.String(), Deadline: f.timeOf(h.atMost), EstimatedEnd: f.timeOf(h.about)}
	if !f.Private || h.Namespace == namespace {
		described.Kind, described.Namespace, described.Name = h.Kind, h.Namespace, h.Name
	}
	return described
}

// timeOf rounds up to a whole second. It is zero for forever, and for a time beyond any use.
func (f *Forecast) timeOf(after seconds) time.Time {
	const century = 100 * 365 * 24 * 3600
	if after > century {
		return time.Time{}
	}
	return f.now.Add(time.Duration(after*seconds(time.Second)) + time.Second - 1).Truncate(time.Second).UTC()
}

// Release is a pod that will end.
type Release struct {
	Pod cluster.BoundPod
	// Deadline and EstimatedEnd are zero where they are not known.
	Deadline, EstimatedEnd time.Time
}

// Releases returns the cluster's pods of which something tells the end.
func (f *Forecast) Releases() (releases []Release) {
	for _, h := range f.findHolders(f.Cluster, f.Entries(f.Cluster)) {
		for _, pod := range h.pods {
			if h.likely() < forever {
				releases = append(releases, Release{pod, f.timeOf(h.atMost), f.timeOf(h.about)})
			}
		}
	}
	return releases
}
