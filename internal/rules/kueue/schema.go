package kueue

import (
	"encoding/json"
	"maps"
	"slices"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/validate/content"
	metav1validation "k8s.io/apimachinery/pkg/apis/meta/v1/validation"
	"k8s.io/apimachinery/pkg/util/validation/field"
	"k8s.io/utils/ptr"
	api "sigs.k8s.io/kueue/apis/kueue/v1beta2"

	"github.com/willrun/willrun/internal/diag"
	"github.com/willrun/willrun/internal/rules"
	"github.com/willrun/willrun/internal/workload"
)

var invalidObject = &rules.Rule{
	Name: "kueue-invalid-object", Severity: diag.Error,
	Doc: "Kueue's CRD or webhook refuses this queue, cohort, flavor, topology, admission check, " +
		"priority class or Workload.",
	Example: `kind: ClusterQueue
spec:
  resourceGroups:
    - coveredResources: [cpu, memory]
      flavors:
        - name: standard
          resources:
            - {name: cpu, nominalQuota: 64}   # and none for memory`,
	Check: func(p *rules.Pass) {
		switch object := p.Object.(type) {
		case *api.ClusterQueue:
			checkClusterQueue(p, object)
		case *api.Cohort:
			checkCohort(p, object)
		case *api.LocalQueue:
			checkLocalQueue(p, object)
		case *api.ResourceFlavor:
			checkFlavor(p, &object.Spec)
		case *api.Topology:
			checkTopology(p, object)
		case *api.AdmissionCheck:
			checkAdmissionCheck(p, object)
		case *api.WorkloadPriorityClass:
			checkPriorityClass(p, object)
		case *api.Workload:
			checkWorkload(p, &object.Spec)
		}
	},
}

var specPath = workload.SpecPath

// Mirrors the LocalQueue CRD, sigs.k8s.io/kueue@v0.19.2.
func checkLocalQueue(p *rules.Pass, queue *api.LocalQueue) {
	name := queue.Spec.ClusterQueue
	optionalName(p, specPath.Child("clusterQueue"), name)
	old, ok := p.Old.(*api.LocalQueue)
	if ok && name != "" && old.Spec.ClusterQueue != "" && old.Spec.ClusterQueue != name {
		p.Report(specPath.Child("clusterQueue"),
			"the LocalQueue points to ClusterQueue %q, and that cannot be changed", old.Spec.ClusterQueue).
			Helpf("delete the LocalQueue and create it again")
	}
	checkStopPolicy(p, queue.Spec.StopPolicy)
}

// Mirrors the ResourceFlavor CRD and ValidateResourceFlavor, sigs.k8s.io/kueue@v0.19.2 pkg/webhooks.
func checkFlavor(p *rules.Pass, flavor *api.ResourceFlavorSpec) {
	const maxItems = 8
	sized(p, specPath.Child("nodeLabels"), "nodeLabels", len(flavor.NodeLabels), 0, maxItems)
	sized(p, specPath.Child("nodeTaints"), "nodeTaints", len(flavor.NodeTaints), 0, maxItems)
	sized(p, specPath.Child("tolerations"), "tolerations", len(flavor.Tolerations), 0, maxItems)
	reportAll(p, metav1validation.ValidateLabels(flavor.NodeLabels, specPath.Child("nodeLabels")))
	if flavor.TopologyName != nil {
		requiredName(p, specPath.Child("topologyName"), *flavor.TopologyName)
		if len(flavor.NodeLabels) == 0 {
			p.Report(specPath.Child("nodeLabels"), "a flavor with a topologyName needs at least one node label")
		}
	}
	checkNodeTaints(p, flavor.NodeTaints[:min(len(flavor.NodeTaints), maxItems)])
	checkTolerations(p, flavor.Tolerations)
}

// Mirrors validateNodeTaints, sigs.k8s.io/kueue@v0.19.2 pkg/webhooks.
func checkNodeTaints(p *rules.Pass, taints []corev1.Taint) {
	for i, taint := range taints {
		at := specPath.Child("nodeTaints").Index(i)
		labelKey(p, at.Child("key"), taint.Key)
		labelValue(p, at.Child("value"), taint.Value)
		rules.OneOfOrEmpty(p, at.Child("effect"), taint.Effect, rules.TaintEffects...)
		if taint.Effect == "" {
			p.Report(at.Child("effect"), "the taint has no effect").Helpf("add effect: NoSchedule")
		}
		if slices.ContainsFunc(taints[:i], func(other corev1.Taint) bool { return other.MatchTaint(&taint) }) {
			p.Report(at, "the taint %q is listed twice with the same effect", taint.Key)
		}
	}
}

// Mirrors validateTolerations, sigs.k8s.io/kueue@v0.19.2 pkg/webhooks.
func checkTolerations(p *rules.Pass, tolerations []corev1.Toleration) {
	for i, toleration := range tolerations {
		at := specPath.Child("tolerations").Index(i)
		exists := toleration.Operator == corev1.TolerationOpExists
		rules.OneOfOrEmpty(p, at.Child("operator"), toleration.Operator, corev1.TolerationOpEqual, corev1.TolerationOpExists)
		rules.OneOfOrEmpty(p, at.Child("effect"), toleration.Effect, rules.TaintEffects...)
		labelValue(p, at.Child("value"), toleration.Value)
		if toleration.Key != "" {
			labelKey(p, at.Child("key"), toleration.Key)
		} else if !exists {
			p.Report(at.Child("operator"), "a toleration without a key needs the operator Exists")
		}
		if exists && toleration.Value != "" {
			p.Report(at.Child("value"), "a toleration with the operator Exists takes no value")
		}
		if toleration.TolerationSeconds != nil && toleration.Effect != corev1.TaintEffectNoExecute {
			p.Report(at.Child("effect"), "a toleration with tolerationSeconds needs the effect NoExecute")
		}
	}
}

// Mirrors the Topology CRD, sigs.k8s.io/kueue@v0.19.2.
func checkTopology(p *rules.Pass, topology *api.Topology) {
	levels := topology.Spec.Levels
	if !sized(p, specPath.Child("levels"), "levels", len(levels), 1, 16) {
		return
	}
	for i, level := range levels {
		at := specPath.Child("levels").Index(i).Child("nodeLabel")
		switch {
		case len(content.IsLabelKey(level.NodeLabel)) > 0:
			p.Report(at, "%q cannot be the key of a node label", level.NodeLabel)
		case slices.Contains(levels[:i], level):
			p.Report(at, "the level %q is listed twice", level.NodeLabel)
		case level.NodeLabel == corev1.LabelHostname && i < len(levels)-1:
			p.Report(at, "%s can only be the last level", corev1.LabelHostname).
				Helpf("list the levels from the widest to the narrowest")
		}
	}
}

// Mirrors the AdmissionCheck CRD, sigs.k8s.io/kueue@v0.19.2.
func checkAdmissionCheck(p *rules.Pass, check *api.AdmissionCheck) {
	at := specPath.Child("controllerName")
	if old, ok := p.Old.(*api.AdmissionCheck); check.Spec.ControllerName == "" && !ok {
		p.Report(at, "the AdmissionCheck names no controller")
	} else if ok && check.Spec.ControllerName != "" && old.Spec.ControllerName != check.Spec.ControllerName {
		p.Report(at, "the check's controller is %q, and that cannot be changed", old.Spec.ControllerName)
	}
	if parameters := check.Spec.Parameters; parameters != nil {
		requiredName(p, specPath.Child("parameters", "apiGroup"), parameters.APIGroup)
		if parameters.Kind == "" {
			p.Report(specPath.Child("parameters", "kind"), "the parameters name no kind")
		}
		dnsLabel(p, specPath.Child("parameters", "name"), parameters.Name)
	}
}

func checkPriorityClass(p *rules.Pass, class *api.WorkloadPriorityClass) {
	var written struct{ Value *int32 }
	if class.Value == 0 && json.Unmarshal(p.JSON, &written) == nil && written.Value == nil {
		p.Report(field.NewPath("value"), "the WorkloadPriorityClass has no value")
	}
}

// Mirrors the Workload CRD and ValidateWorkload, sigs.k8s.io/kueue@v0.19.2 pkg/webhooks.
func checkWorkload(p *rules.Pass, w *api.WorkloadSpec) {
	optionalName(p, specPath.Child("queueName"), w.QueueName)
	if ptr.Deref(w.MaximumExecutionTimeSeconds, 1) < 1 {
		p.Report(specPath.Child("maximumExecutionTimeSeconds"), "maximumExecutionTimeSeconds must be at least 1")
	}
	if ref := w.PriorityClassRef; ref != nil {
		if w.Priority == nil {
			p.Report(specPath.Child("priority"), "a Workload that names a priority class must give its priority too")
		}
		if *ref != *api.NewPodPriorityClassRef(ref.Name) && *ref != *api.NewWorkloadPriorityClassRef(ref.Name) {
			p.Report(specPath.Child("priorityClassRef"), "the priority class must be a %s of group %s, or a %s of group %s",
				api.WorkloadPriorityClassKind, api.WorkloadPriorityClassGroup, api.PodPriorityClassKind, api.PodPriorityClassGroup)
		}
	}
	if sized(p, specPath.Child("podSets"), "podSets", len(w.PodSets), 1, 18) {
		checkPodSets(p, w.PodSets)
	}
}

// Mirrors validatePodSet, sigs.k8s.io/kueue@v0.19.2 pkg/webhooks.
func checkPodSets(p *rules.Pass, podSets []api.PodSet) {
	withMinCount := 0
	for i, set := range podSets {
		at := specPath.Child("podSets").Index(i)
		name := p.Workload.Sets[i].Name
		dnsLabel(p, at.Child("name"), name)
		if slices.ContainsFunc(p.Workload.Sets[:i], func(other *workload.PodSet) bool { return other.Name == name }) {
			p.Report(at.Child("name"), "two pod sets are called %q", name)
		}
		if set.Count < 0 {
			p.Report(at.Child("count"), "the count is %d, and must not be negative", set.Count)
		}
		for container := range workload.Containers(&set.Template.Spec) {
			path := p.Workload.Sets[i].Locate(container.Path().Child("resources").String())
			checkAmounts(p, path+".requests", container.Resources.Requests)
			checkAmounts(p, path+".limits", container.Resources.Limits)
		}
		if set.MinCount == nil {
			continue
		}
		// A count that is left out is 1.
		if *set.MinCount < 1 || *set.MinCount > max(set.Count, 1) {
			p.Report(at.Child("minCount"), "minCount is %d, and must be from 1 to the count, %d", *set.MinCount, set.Count)
		}
		withMinCount++
		if withMinCount == 2 {
			p.Report(at.Child("minCount"), "only one pod set can have a minCount")
		}
	}
}

// Mirrors validateResourceList, sigs.k8s.io/kueue@v0.19.2 pkg/webhooks.
func checkAmounts(p *rules.Pass, path string, list corev1.ResourceList) {
	for _, name := range slices.Sorted(maps.Keys(list)) {
		if amount := list[name]; name == corev1.ResourcePods {
			p.ReportAt(path+"[pods]", "a container cannot ask for pods, which Kueue counts itself")
		} else if amount.Sign() < 0 {
			p.ReportAt(path+"["+string(name)+"]", "%s is %s, and must not be negative", name, &amount)
		}
	}
}
