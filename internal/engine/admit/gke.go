package admit

import (
	"cmp"
	"slices"
	"strconv"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/willrun/willrun/internal/apis/gke"
	"github.com/willrun/willrun/internal/apis/provisioning"
	"github.com/willrun/willrun/internal/cluster"
	"github.com/willrun/willrun/internal/diag"
	"github.com/willrun/willrun/internal/workload"
)

// The webhooks of GKE Warden. It is closed, so what it does is taken from GKE's manual and from its messages.
const (
	wardenMutating    = "warden-mutating.common-webhooks.networking.gke.io"
	wardenValidating  = "warden-validating.common-webhooks.networking.gke.io"
	workloadDefaulter = "workload-defaulter.common-webhooks.networking.gke.io"
)

// wardenWebhook has what its changes may touch. applyWarden restates those that decide where a pod goes.
var wardenWebhook = knownWebhook{fields: []string{
	"metadata annotations +gke.io/", "spec tolerations +", "spec nodeSelector +", "spec affinity", "spec schedulerName",
	"spec securityContext", "spec * * securityContext", "spec * * resources", "spec * * env +",
	"spec template", "spec jobTemplate",
}}

// applyWarden gives a pod what GKE adds to it, and reports what Autopilot refuses unless the server has answered.
// It comes after the dry run, which must not be sent our guess.
func (r *request) applyWarden(set *workload.PodSet, namespace *corev1.Namespace, answered bool) {
	autopilot := r.Cluster.OnAutopilot()
	if !autopilot && r.Cluster.Provider != "GKE" {
		return
	}
	spec := &set.Pod.Spec
	if class := r.defaultClassOf(namespace); class != "" && !selects(spec, gke.ComputeClassLabel) {
		spec.NodeSelector = labels.Merge(spec.NodeSelector, labels.Set{gke.ComputeClassLabel: class})
		r.addedByGKE(set, "spec.nodeSelector["+gke.ComputeClassLabel+"]", "the namespace has a default ComputeClass")
	}
	if autopilot && !answered {
		r.checkAutopilot(set, namespace)
	}
	if selects(spec, gke.ComputeClassLabel) {
		workload.Tolerate(spec, gke.ComputeClassLabel, gke.ManagedNodeLabel)
	}
	if provisioning.ConsumedBy(set.Pod.Annotations) != "" {
		workload.Tolerate(spec, gke.QueuedLabel)
	}
	tolerateSelected(spec, gke.FamilyLabel, gke.LocalSSDLabel, corev1.LabelArchStable)
	if autopilot {
		r.applyAutopilot(set)
	}
}

// tolerateSelected is for taints that a node has together with the label, so that the selector decides.
func tolerateSelected(spec *corev1.PodSpec, keys ...string) {
	for _, key := range keys {
		if selects(spec, key) {
			workload.Tolerate(spec, key)
		}
	}
}

func (r *request) applyAutopilot(set *workload.PodSet) {
	spec := &set.Pod.Spec
	tolerateSelected(spec, gke.AcceleratorLabel, gke.TPULabel, gke.TopologyLabel, gke.SpotLabel, gke.FlexStartLabel)
	for _, accelerator := range []corev1.ResourceName{gke.GPU, gke.TPU} {
		if set.Requests.Of(accelerator) > 0 {
			workload.Tolerate(spec, string(accelerator), gke.FamilyLabel)
			workload.AddTolerations(spec, corev1.Toleration{Key: gke.ComputeClassLabel, Value: gke.AcceleratorClass})
		}
	}
	r.keepToOwnNode(set)
	r.defaultRequests(set)
	r.Assume(diag.Assumption{
		Reason:  "Autopilot fills in the requests, limits and security context of a pod",
		Weakens: diag.StatedAmounts | diag.SecurityFields,
	})
}

func (r *request) addedByGKE(set *workload.PodSet, inPod, why string) {
	origin := workload.Origin{InPod: inPod, Written: field.NewPath(set.Locate("spec")), Added: true, Why: why}
	set.Origins = append(slices.Clip(set.Origins), origin)
}

// selects reports whether a pod's selector or required affinity needs a label.
func selects(spec *corev1.PodSpec, key string) bool {
	if _, named := spec.NodeSelector[key]; named {
		return true
	}
	required := cluster.RequiredNodeAffinity(spec)
	return required != nil && slices.ContainsFunc(required.NodeSelectorTerms, func(term corev1.NodeSelectorTerm) bool {
		return !cluster.MeetsAll(term.MatchExpressions, key, "")
	})
}

// defaultClassOf returns the ComputeClass that a namespace gives its pods, or "".
func (r *request) defaultClassOf(namespace *corev1.Namespace) string {
	if namespace == nil {
		return ""
	}
	const label = "cloud.google.com/default-compute-class"
	if r.Workload.EveryNode {
		return namespace.Labels[label]
	}
	return cmp.Or(namespace.Labels[label], namespace.Labels[label+"-non-daemonset"])
}

// keepToOwnNode keeps a pod off the nodes with more GPUs than it requests, unless it selects a count or a share.
func (r *request) keepToOwnNode(set *workload.PodSet) {
	spec, gpus := &set.Pod.Spec, set.Requests.Of(gke.GPU)
	shares := []string{gke.CountLabel, gke.SharingLabel, gke.SharedByLabel, gke.PartitionLabel}
	class := spec.NodeSelector[gke.ComputeClassLabel]
	if gpus == 0 || class != "" && class != gke.AcceleratorClass ||
		slices.ContainsFunc(shares, func(key string) bool { return selects(spec, key) }) {
		return
	}
	larger := slices.DeleteFunc(slices.Clone(r.Cluster.Domains(gke.CountLabel).Values), func(count string) bool {
		number, _ := strconv.ParseInt(count, 10, 64)
		return number <= gpus
	})
	if len(larger) == 0 {
		return
	}
	if cluster.RequiredNodeAffinity(spec) == nil {
		r.addedByGKE(set, "spec.affinity.nodeAffinity", "Autopilot gives a pod with GPUs a node to itself")
	}
	workload.Require(spec, cluster.Requirement{Key: gke.CountLabel, Operator: corev1.NodeSelectorOpNotIn, Values: larger})
}

// isGeneralPurpose reports whether a pod leaves its hardware to Autopilot.
func isGeneralPurpose(set *workload.PodSet) bool {
	hardware := []string{
		gke.ComputeClassLabel, gke.FamilyLabel, gke.AcceleratorLabel, gke.TPULabel, gke.LocalSSDLabel,
		corev1.LabelInstanceTypeStable, corev1.LabelArchStable,
	}
	return !set.Requests.Any(cluster.IsExtended) && len(set.Pod.Spec.ResourceClaims) == 0 &&
		!slices.ContainsFunc(hardware, func(key string) bool {
			return selects(&set.Pod.Spec, key) && set.Pod.Spec.NodeSelector[key] != "amd64"
		})
}

// defaultRequests adds what Autopilot gives a general-purpose container that requests neither CPU nor memory.
func (r *request) defaultRequests(set *workload.PodSet) {
	if r.Workload.EveryNode || !isGeneralPurpose(set) || set.Pod.Spec.Resources != nil {
		return
	}
	defaults := cluster.Amounts{{Name: corev1.ResourceCPU, Value: 500}, {Name: corev1.ResourceMemory, Value: 2 << 30}}
	for _, container := range set.Pod.Spec.Containers {
		if requests := container.Resources.Requests; requests.Cpu().IsZero() && requests.Memory().IsZero() {
			set.Requests = slices.Clone(set.Requests).Add(defaults...)
		}
	}
}
