package resourcequota

import (
	"maps"

	corev1 "k8s.io/api/core/v1"
	resourcev1 "k8s.io/api/resource/v1"
	"k8s.io/apimachinery/pkg/api/resource"

	"github.com/willrun/willrun/internal/cluster"
	"github.com/willrun/willrun/internal/kinds"
	"github.com/willrun/willrun/internal/rules"
)

// Counter counts a workload's new pods against its namespace's quotas, in place of its old ones.
type Counter []limit

type limit struct {
	entry
	used, hard int64
}

// NewCounter starts from what the namespace uses without the workload.
func NewCounter(p *rules.Pass) (counter Counter) {
	for quota := range cluster.List[corev1.ResourceQuota](p.Cluster, p.Namespace) {
		for name, hard := range quota.Spec.Hard {
			if e, counted := newEntry(p, quota, name); counted {
				used := e.usage(p)
				counter = append(counter, limit{e, used.all - used.own, cluster.AmountOf(e.resource, hard).Value})
			}
		}
	}
	return counter
}

// Create counts up to so many like pods, and returns how many the quotas admit.
func (c Counter) Create(pod *cluster.Pod, count int) int {
	for _, l := range c {
		if each := l.ofPod(pod); each > 0 {
			count = int(min(int64(count), max(l.hard-l.used, 0)/each))
		}
	}
	for i := range c {
		c[i].used += c[i].ofPod(pod) * int64(count)
	}
	return count
}

// Delete takes back what Create has counted.
func (c Counter) Delete(pod *cluster.Pod, count int) {
	for i := range c {
		c[i].used -= c[i].ofPod(pod) * int64(count)
	}
}

// Keep counts one of the workload's old pods that stays, with its claims.
func (c Counter) Keep(pod *cluster.Pod) {
	for i := range c {
		c[i].used += c[i].ofPod(pod) + c[i].claims.ofPod(pod)
	}
}

// CountObject returns what makes a view's quotas count one more object of a kind.
func CountObject(view *cluster.View, kind *kinds.Kind, namespace string) (changes []cluster.Change) {
	for quota := range cluster.List[corev1.ResourceQuota](view.Unrecorded(), namespace) {
		name := objectCount(kind)
		if _, counted := quota.Spec.Hard[name]; counted {
			charged, used := withOwnUsage(quota), quota.Status.Used[name]
			charged.Status.Used[name] = *resource.NewQuantity(used.Value()+1, resource.DecimalSI)
			changes = append(changes, cluster.PutObject(charged))
		}
	}
	return changes
}

// withOwnUsage returns a copy of a quota whose usage may be changed.
func withOwnUsage(quota *corev1.ResourceQuota) *corev1.ResourceQuota {
	copied := new(*quota)
	copied.Status.Used = corev1.ResourceList{}
	maps.Copy(copied.Status.Used, quota.Status.Used)
	return copied
}

// Changes returns what makes a view show the pods so far, and their claims.
func (c Counter) Changes(claims []*resourcev1.ResourceClaim) (changes []cluster.Change) {
	var charged *corev1.ResourceQuota
	for i, l := range c {
		if i == 0 || l.quota != c[i-1].quota {
			charged = withOwnUsage(l.quota)
			changes = append(changes, cluster.PutObject(charged))
		}
		for _, claim := range claims {
			l.used += l.claims.ofClaim(claim)
		}
		charged.Status.Used[l.name] = l.amount(l.used).Quantity()
	}
	return changes
}
