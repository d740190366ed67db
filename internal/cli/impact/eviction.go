package impact

import (
	"slices"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/utils/ptr"
	kueue "sigs.k8s.io/kueue/apis/kueue/v1beta2"

	"github.com/willrun/willrun/internal/cli/why"
	"github.com/willrun/willrun/internal/cluster"
	"github.com/willrun/willrun/internal/diag"
	"github.com/willrun/willrun/internal/workload"
)

// eviction is what a change does to a workload's running pods.
type eviction struct {
	pods int
	// byQueue is set when Kueue evicts it, and so queues it again.
	byQueue bool
	// verdict is set where the loss itself decides, and reason then says why.
	verdict diag.Verdict
	reason  string
}

func (c *changed) evictionOf(
	subject why.Subject, before *cluster.View, preempted func(*cluster.Pod) bool,
) (e eviction) {
	if w := subject.Workload; w != nil && isDrained(c.Cluster, w) && !isDrained(before, w) {
		return eviction{pods: len(subject.Pods), byQueue: true}
	}
	certain := true
	for _, pod := range subject.Pods {
		if taints := c.newNoExecuteTaints(pod.NodeName, before); c.emptied[pod.NodeName] || preempted(pod) {
			e.pods++
		} else if len(taints) > 0 && !c.tolerates(subject, taints) {
			e.pods, certain = e.pods+1, subject.Request.Object != nil
		}
	}
	switch outcome := workload.JobAfterEviction(subject.Object, e.pods); {
	case e.pods == 0:
	case !certain:
		e.verdict, e.reason = diag.Unknown, "a NoExecute taint may evict it: the cluster does not show its tolerations"
	case subject.Kind == "Pod":
		e.verdict, e.reason = diag.Never, "it is evicted, and no controller makes it again"
	case subject.Request.Object == nil:
		e.verdict, e.reason = diag.Unknown, "the cluster shows only its pods, and not what would replace them"
	case outcome == workload.JobFails:
		e.verdict, e.reason = diag.Never, "an evicted pod counts as failed, and that takes it beyond its backoffLimit"
	case outcome == workload.JobMayFail:
		e.verdict, e.reason = diag.Unknown, "an evicted pod may count as failed, and end the Job"
	}
	return e
}

// isDrained reports whether one of a Workload's queues evicts all that it has admitted.
func isDrained(view *cluster.View, w *kueue.Workload) bool {
	drains := func(policy *kueue.StopPolicy) bool { return ptr.Deref(policy, "") == kueue.HoldAndDrain }
	local, _ := cluster.Get[kueue.LocalQueue](view, w.Namespace, string(w.Spec.QueueName))
	admission := ptr.Deref(w.Status.Admission, kueue.Admission{})
	shared, _ := cluster.Get[kueue.ClusterQueue](view, "", string(admission.ClusterQueue))
	return local != nil && drains(local.Spec.StopPolicy) || shared != nil && drains(shared.Spec.StopPolicy)
}

func (c *changed) newNoExecuteTaints(node string, before *cluster.View) []corev1.Taint {
	was, _ := before.Position(node)
	now, exists := c.Cluster.Position(node)
	if !exists {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(c.Cluster.Nodes[now].Taints), func(taint corev1.Taint) bool {
		return taint.Effect != corev1.TaintEffectNoExecute || slices.Contains(before.Nodes[was].Taints, taint)
	})
}

// tolerates is false where the cluster does not show the workload.
func (c *changed) tolerates(subject why.Subject, taints []corev1.Taint) bool {
	if subject.Request.Object == nil {
		return false
	}
	w := c.Check(subject.Request).Workload
	return w != nil && !slices.ContainsFunc(w.Sets, func(set *workload.PodSet) bool {
		return cluster.Untolerated(taints, set.Pod.Spec.Tolerations) != nil
	})
}
