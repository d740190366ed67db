package admit

import (
	"slices"

	admissionv1 "k8s.io/api/admissionregistration/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/component-helpers/scheduling/corev1/nodeaffinity"

	"github.com/willrun/willrun/internal/apis/hami"
	"github.com/willrun/willrun/internal/cluster"
	"github.com/willrun/willrun/internal/diag"
	"github.com/willrun/willrun/internal/kinds"
	"github.com/willrun/willrun/internal/rules"
	"github.com/willrun/willrun/internal/workload"
)

var hamiRefuses = &rules.Rule{
	Name: "hami-refuses-pod", Severity: diag.Error, RestsOn: diag.AdmittedFields,
	Doc:     "HAMi's webhook refuses a pod with GPUs that names its node, is privileged, or asks for over 100%.",
	Example: "securityContext: {privileged: true}\nresources:\n  limits: {nvidia.com/gpu: 1}",
}

var hamiWebhook = knownWebhook{inject: injectHAMi, nearlyAlways: true, fields: []string{
	"spec * * env +", "spec * * resources * +nvidia.com/", "spec +runtimeClassName",
}}

// shippedHAMiWebhook stands in where nodes register GPUs with HAMi, and the cluster's webhooks are not known.
func shippedHAMiWebhook() *webhook {
	hook := newWebhook(hami.WebhookName, []admissionv1.RuleWithOperations{{
		Operations: []admissionv1.OperationType{admissionv1.Create},
		Rule:       admissionv1.Rule{APIGroups: []string{""}, APIVersions: []string{"v1"}, Resources: []string{"pods"}},
	}}, nil, nil)
	notIgnored := &metav1.LabelSelector{MatchExpressions: []metav1.LabelSelectorRequirement{
		{Key: hami.WebhookLabel, Operator: metav1.LabelSelectorOpNotIn, Values: []string{"ignore"}},
	}}
	hook.addSelectors(notIgnored, notIgnored)
	hook.known = hamiWebhook
	return hook
}

// injectHAMi mirrors Handle, HAMi v2.10 pkg/scheduler/webhook.go, and MutateAdmission, pkg/device/nvidia.
func injectHAMi(s *subject, pod *corev1.Pod) bool {
	r, settings := s.request, hami.Shipped()
	if name := r.Workload.Scheduler; name != "" && name != hami.SchedulerName {
		return false
	}
	installed := cluster.HAMiOf(r.Cluster)
	if installed != nil {
		settings = installed.Settings
	}
	hasGPUs := false
	for c := range workload.Containers(&pod.Spec) {
		hasGPUs = defaultShare(c.Container, &settings) || hasGPUs
	}
	if !hasGPUs {
		return false
	}
	mixed := installed != nil && installed.OtherGPUNode != ""
	if mixed && (s.namespace == nil || !cluster.Known[admissionv1.MutatingWebhookConfiguration](r.Cluster, "")) {
		r.assume("HAMi's webhook may leave it to kube-scheduler, and node "+installed.OtherGPUNode+" has other GPUs",
			diag.KnownNodes|diag.StartsLater|diag.AdmittedFields)
	}
	s.reportHAMiRefusals(pod, &settings, mixed)
	if pod.Spec.RuntimeClassName == nil && settings.RuntimeClass != "" {
		pod.Spec.RuntimeClassName = &settings.RuntimeClass
	}
	pod.Spec.SchedulerName = hami.SchedulerName
	return true
}

// defaultShare fills in the count of GPUs, and all cores for all of the memory. It reports whether there is a count.
func defaultShare(c *corev1.Container, settings *hami.Settings) bool {
	has := func(name corev1.ResourceName) bool { _, ok := c.Resources.Limits[name]; return ok }
	set := func(name corev1.ResourceName, value int64) {
		c.Resources.Limits[name] = *resource.NewQuantity(value, resource.DecimalSI)
		c.Resources.Requests = cluster.WithDefaults(c.Resources.Requests, c.Resources.Limits)
	}
	if !has(settings.Count) {
		if settings.DefaultGPUs <= 0 || !has(settings.Cores) && !has(settings.Memory) && !has(settings.MemoryPercent) {
			return false
		}
		set(settings.Count, settings.DefaultGPUs)
	}
	percent, inPercent := limitOf(c, settings.MemoryPercent)
	if !has(settings.Cores) && (percent == whole || !inPercent && !has(settings.Memory)) {
		set(settings.Cores, whole)
	}
	return true
}

// whole is all of a GPU's memory or cores, in percent.
const whole = 100

func limitOf(c *corev1.Container, name corev1.ResourceName) (int64, bool) {
	quantity, ok := c.Resources.Limits[name]
	return cluster.AmountOf(name, quantity).Value, ok
}

func (s *subject) reportHAMiRefusals(pod *corev1.Pod, settings *hami.Settings, mixed bool) {
	p := s.request.Pods(s.set)
	if pod.Spec.NodeName != "" {
		p.ReportAs(hamiRefuses, workload.SpecPath.Child("nodeName"), "HAMi refuses a pod with GPUs that names its node").
			Helpf("use the node selector %s: %s", corev1.LabelHostname, pod.Spec.NodeName)
	}
	for written := range workload.Containers(&s.set.Pod.Spec) {
		c := written.In(&pod.Spec)
		if percent, _ := limitOf(c, settings.MemoryPercent); percent > whole {
			p.ReportAs(hamiRefuses, written.ResourcePath("limits", settings.MemoryPercent),
				"container %q asks for %d%% of a GPU's memory, and HAMi allows 100", c.Name, percent)
		}
		if !workload.IsPrivileged(*c) {
			continue
		}
		// Releases before 2.10 pass over such a container. Its pod then starts only if it gets GPUs in another way.
		if gpus, _ := limitOf(c, settings.Count); gpus > 0 && !mixed && s.set.Pod.Spec.SchedulerName != hami.SchedulerName {
			p.ReportAs(hamiRefuses, written.Path().Child("securityContext", "privileged"),
				"container %q is privileged, and HAMi gives no GPU to such a pod", c.Name).
				Helpf("remove privileged: it would see all GPUs of its node")
		} else {
			s.request.assume("HAMi 2.10 refuses a pod with GPUs and the privileged container "+c.Name+
				", and earlier releases do not", diag.Prediction)
		}
	}
}

// readHAMiShares hands the pods of HAMi's scheduler to placement: it is kube-scheduler, with an extender for shares.
func (r *request) readHAMiShares() {
	w := r.Workload
	if !r.Cluster.HasCluster() {
		return
	}
	installed := cluster.HAMiOf(r.Cluster)
	if installed == nil {
		return
	}
	if w.Scheduler != "" && w.Scheduler != hami.SchedulerName {
		for _, set := range w.Sets {
			r.doubtPastHAMi(set, installed)
		}
		return
	}
	named := w.Scheduler == hami.SchedulerName
	w.Scheduler = ""
	for _, set := range w.Sets {
		if name := set.Pod.Spec.SchedulerName; name == hami.SchedulerName {
			set.Shares = hamiDemand(set.Pod, &installed.Settings)
		} else if named && name != corev1.DefaultSchedulerName {
			w.Scheduler = name
		}
		r.doubtPastHAMi(set, installed)
		isOpaque := func(gpu cluster.SharedGPU) bool { return gpu.Opaque }
		if set.Shares != nil && slices.ContainsFunc(installed.GPUs, isOpaque) {
			w.Assume(diag.KnownNodes|diag.StartsLater,
				"HAMi cuts some GPUs into MIG instances, or lists them in an unknown form, and what those hold is not known")
		}
		if set.Shares != nil && installed.SettingsAssumed {
			r.assumeHAMiSettings(set.Shares)
		}
	}
}

// doubtPastHAMi is for pods that another scheduler may put on a node of HAMi's, which advertises each GPU many times.
func (r *request) doubtPastHAMi(set *workload.PodSet, installed *cluster.HAMi) {
	if set.Pod.Spec.SchedulerName == hami.SchedulerName || set.Requests.Of(installed.Count) == 0 {
		return
	}
	affinity := nodeaffinity.GetRequiredNodeAffinity(set.Pod)
	suits := func(node *cluster.Node) bool {
		matches, _ := affinity.Match(node.Object) // A term that does not parse matches no node.
		return matches && cluster.Untolerated(node.Taints, set.Pod.Spec.Tolerations) == nil
	}
	if installed.OtherGPUNode == "" || slices.ContainsFunc(installed.Nodes, suits) {
		r.Workload.Assume(diag.Starts,
			"HAMi's webhook does not send its pods to %s, and HAMi's device plugin starts no pod without that",
			hami.SchedulerName)
	}
}

func (r *request) assumeHAMiSettings(demand *cluster.ShareDemand) {
	const reason = "the ConfigMap " + hami.ConfigName + " is not known, so HAMi's default settings are assumed"
	weakens := diag.ResourceNames
	hasTiny := slices.ContainsFunc(demand.Requests, cluster.ShareRequest.IsTiny)
	if hasTiny && r.Cluster.Hidden(kinds.For[corev1.ConfigMap](), "") {
		weakens |= diag.Starts
	}
	r.Workload.Assume(weakens, reason)
}
