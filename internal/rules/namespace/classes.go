package namespace

import (
	"maps"
	"slices"

	corev1 "k8s.io/api/core/v1"
	nodev1 "k8s.io/api/node/v1"
	schedulingv1 "k8s.io/api/scheduling/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	"k8s.io/utils/ptr"

	"github.com/willrun/willrun/internal/cluster"
	"github.com/willrun/willrun/internal/diag"
	"github.com/willrun/willrun/internal/kinds"
	"github.com/willrun/willrun/internal/rules"
	"github.com/willrun/willrun/internal/workload"
)

// Mirrors resolvePriorityClass, k8s.io/kubernetes@v1.36.3 plugin/pkg/admission/priority.
var missingPriorityClass = &rules.Rule{
	Name: "missing-priority-class", Severity: diag.Error,
	Doc:     "The pods name a PriorityClass that the cluster does not have, so each is refused.",
	Example: "priorityClassName: hihg",
	CheckPods: onCreate(func(p *rules.PodPass) {
		name := p.Set.Template.Spec.PriorityClassName
		if _, system := workload.SystemPriorities[name]; name == "" || system {
			return
		}
		requireClass[schedulingv1.PriorityClass](p, "priorityClassName", name)
	}),
}

// Mirrors admitPod, k8s.io/kubernetes@v1.36.3 plugin/pkg/admission/priority.
var priorityConflict = &rules.Rule{
	Name: "priority-set-by-hand", Severity: diag.Error,
	Doc:     "A pod's priority and preemption policy come from its PriorityClass. A pod that states others is refused.",
	Example: "priority: 1000  # use priorityClassName",
	CheckPods: onCreate(func(p *rules.PodPass) {
		written, admitted := &p.Set.Template.Spec, &p.Set.Pod.Spec
		if written.Priority == nil && written.PreemptionPolicy == nil {
			return
		}
		value := workload.SystemPriorities[admitted.PriorityClassName]
		policy := corev1.PreemptLowerPriority
		if admitted.PriorityClassName == "" && !cluster.RequireKnown[schedulingv1.PriorityClass](p.Cluster, "") {
			return
		}
		if admitted.PriorityClassName != "" && value == 0 {
			class, _ := cluster.Get[schedulingv1.PriorityClass](p.Cluster, "", admitted.PriorityClassName)
			if class == nil {
				return
			}
			value, policy = class.Value, ptr.Deref(class.PreemptionPolicy, policy)
		}
		const help = "leave it out, and name a PriorityClass that has it"
		if ptr.Deref(written.Priority, value) != value {
			p.Report(workload.SpecPath.Child("priority"),
				"priority is %d, and the pod's PriorityClass gives %d", *written.Priority, value).
				Helpf(help)
		}
		if ptr.Deref(written.PreemptionPolicy, policy) != policy {
			p.Report(workload.SpecPath.Child("preemptionPolicy"), "preemptionPolicy is %s, and the pod's PriorityClass gives %s",
				*written.PreemptionPolicy, policy).Helpf(help)
		}
	}),
}

// Mirrors prepareObjects, k8s.io/kubernetes@v1.36.3 plugin/pkg/admission/runtimeclass.
var missingRuntimeClass = &rules.Rule{
	Name: "missing-runtime-class", Severity: diag.Error,
	Doc:     "The pods name a RuntimeClass that the cluster does not have, so each is refused.",
	Example: "runtimeClassName: nvida",
	CheckPods: onCreate(func(p *rules.PodPass) {
		if name := ptr.Deref(p.Set.Pod.Spec.RuntimeClassName, ""); name != "" {
			requireClass[nodev1.RuntimeClass](p, "runtimeClassName", name)
		}
	}),
}

// Mirrors setScheduling and validateOverhead, k8s.io/kubernetes@v1.36.3 plugin/pkg/admission/runtimeclass.
var runtimeClassConflict = &rules.Rule{
	Name: "runtime-class-conflict", Severity: diag.Error,
	Doc:     "The pods' node selector or overhead is at odds with their RuntimeClass, so each is refused.",
	Example: "runtimeClassName: h100  # which selects pool: h100\nnodeSelector: {pool: a100}",
	CheckPods: onCreate(func(p *rules.PodPass) {
		written := &p.Set.Template.Spec
		var overhead corev1.ResourceList
		if written.RuntimeClassName != nil {
			class, _ := cluster.Get[nodev1.RuntimeClass](p.Cluster, "", *written.RuntimeClassName)
			if class == nil {
				return
			}
			if class.Overhead != nil {
				overhead = class.Overhead.PodFixed
			}
			if class.Scheduling != nil {
				reportSelectorConflicts(p, class)
			}
		}
		if len(written.Overhead) > 0 && !maps.EqualFunc(written.Overhead, overhead, resource.Quantity.Equal) {
			p.Report(workload.SpecPath.Child("overhead"), "overhead must be what the pod's RuntimeClass defines").
				Helpf("leave it out: the API server fills it in")
		}
	}),
}

func reportSelectorConflicts(p *rules.PodPass, class *nodev1.RuntimeClass) {
	for _, key := range slices.Sorted(maps.Keys(class.Scheduling.NodeSelector)) {
		wanted := class.Scheduling.NodeSelector[key]
		if value, ok := p.Set.Template.Spec.NodeSelector[key]; ok && value != wanted {
			p.Report(workload.SpecPath.Child("nodeSelector").Key(key),
				"the selector asks for %s=%s, and RuntimeClass %s for %s=%s",
				key, value, class.Name, key, wanted).
				Helpf("remove this selector, or use another RuntimeClass")
		}
	}
}

// requireClass reports a field of the pod's spec that names a class which the cluster is known to lack.
func requireClass[T any](p *rules.PodPass, fieldName, name string) {
	if _, presence := cluster.Get[T](p.Cluster, "", name); presence == cluster.Absent {
		names := cluster.Names[T](p.Cluster, "")
		p.Report(workload.SpecPath.Child(fieldName), "the cluster has no %s %q", kinds.For[T]().Kind, name).
			SuggestExisting(name, names)
	}
}
