package admit

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	"k8s.io/apimachinery/pkg/labels"
	psaapi "k8s.io/pod-security-admission/api"

	"github.com/willrun/willrun/internal/cluster"
	"github.com/willrun/willrun/internal/diag"
	"github.com/willrun/willrun/internal/kinds"
	"github.com/willrun/willrun/internal/workload"
)

// The annotations by which a namespace gives its pods a node selector and tolerations.
const (
	nodeSelectorAnnotation       = "scheduler.alpha.kubernetes.io/node-selector"
	projectSelectorAnnotation    = "openshift.io/node-selector"
	defaultTolerationsAnnotation = "scheduler.alpha.kubernetes.io/defaultTolerations"
	allowedTolerationsAnnotation = "scheduler.alpha.kubernetes.io/tolerationsWhitelist"
)

// plugin says whether the admission plugin that reads an annotation is on. PodNodeSelector and
// PodTolerationRestriction are on in AKS and OpenShift. Elsewhere an annotation is the only sign of them:
// what it adds is applied, and is no proof against the pod.
func (r *request) plugin(annotation string, namespace *corev1.Namespace) match {
	setting := r.Policy.Kubernetes.PodTolerationRestriction
	switch annotation {
	case nodeSelectorAnnotation:
		setting = r.Policy.Kubernetes.PodNodeSelector
	case projectSelectorAnnotation:
		setting = nil
	}
	switch {
	case namespace == nil || namespace.Annotations[annotation] == "" || setting != nil && !*setting:
		return noMatch
	case setting != nil || onOpenShift(r.Cluster, namespace),
		r.Cluster.Provider == "AKS" && annotation != projectSelectorAnnotation:
		return fullMatch
	}
	return mayMatch
}

var selectorAnnotations = []string{nodeSelectorAnnotation, projectSelectorAnnotation}

// assumeOfNamespace records what is not known of the namespace's settings.
func (r *request) assumeOfNamespace(namespace *corev1.Namespace) {
	if namespace == nil {
		return
	}
	const enforce = psaapi.EnforceLevelLabel
	if namespace.Labels[enforce] != "" &&
		cluster.DerivedFromSetup(r.Cluster, namespacesWithoutPodSecurity)[namespace.Name] {
		r.Assume(diag.Assumption{
			Reason:  "the checked Namespace lacks the label " + enforce + ", which an apply removes only if an apply set it",
			Weakens: diag.SecurityFields,
		})
	}
	if cluster.IsRedacted(namespace) && (r.Cluster.Provider == "AKS" || r.Cluster.OpenShift) {
		r.Assume(diag.Assumption{
			Reason: "the snapshot lacks the annotations by which namespace " + namespace.Name +
				" may add selectors and tolerations",
			Weakens: diag.Starts | diag.Tolerations, Help: "take a new snapshot, for this namespace",
		})
	}
}

// applyNamespaceDefaults mirrors Admit of podnodeselector and podtolerationrestriction, k8s.io/kubernetes@v1.36.3
// plugin/pkg/admission. OpenShift's project selector works as the first does.
func (r *request) applyNamespaceDefaults(set *workload.PodSet, namespace *corev1.Namespace) {
	for _, key := range selectorAnnotations {
		if r.plugin(key, namespace) == noMatch {
			continue
		}
		selector, _ := labels.ConvertSelectorToLabelsMap(namespace.Annotations[key])
		for label := range selector {
			if _, written := set.Pod.Spec.NodeSelector[label]; !written {
				set.Origins = append(set.Origins, workload.Origin{
					InPod: "spec.nodeSelector[" + label + "]", Written: set.Path.Child("spec"), Added: true,
					Why: fmt.Sprintf("namespace %s adds this selector, by its annotation %s", namespace.Name, key),
				})
			}
		}
		workload.Constrain(&set.Pod.Spec, selector, nil)
	}
	if r.plugin(defaultTolerationsAnnotation, namespace) != noMatch {
		workload.AddTolerations(&set.Pod.Spec, tolerationsIn(namespace, defaultTolerationsAnnotation)...)
	}
}

func tolerationsIn(namespace *corev1.Namespace, annotation string) (tolerations []corev1.Toleration) {
	if json.Unmarshal([]byte(namespace.Annotations[annotation]), &tolerations) != nil {
		return nil
	}
	return tolerations
}

// checkNamespaceLimits mirrors Validate of the same plugins, which see the pod after every mutation.
func (r *request) checkNamespaceLimits(set *workload.PodSet, namespace *corev1.Namespace) {
	if _, updatesPod := r.Old.(*corev1.Pod); namespace == nil || len(namespace.Annotations) == 0 || updatesPod ||
		set.OwnedByOther {
		return
	}
	for _, key := range selectorAnnotations {
		if on := r.plugin(key, namespace); on != noMatch {
			r.checkNodeSelector(set, namespace, key, on)
		}
	}
	if on := r.plugin(allowedTolerationsAnnotation, namespace); on != noMatch {
		r.checkTolerations(set, namespace, on)
	}
}

func (r *request) checkNodeSelector(set *workload.PodSet, namespace *corev1.Namespace, key string, on match) {
	if on == mayMatch {
		r.assumePlugin(key, diag.NodeSelectors)
	}
	selector, _ := labels.ConvertSelectorToLabelsMap(namespace.Annotations[key])
	for _, label := range slices.Sorted(maps.Keys(selector)) {
		if value, ok := set.Pod.Spec.NodeSelector[label]; ok && value != selector[label] {
			finding := r.Pods(set).ReportAs(namespaceSelectorConflict, workload.SpecPath.Child("nodeSelector").Key(label),
				"the selector asks for %s=%s, and namespace %s for %s=%s", label, value, namespace.Name, label, selector[label])
			r.restOnPlugin(finding.Helpf("remove this selector, or use another namespace"), key, on)
		}
	}
}

func (r *request) checkTolerations(set *workload.PodSet, namespace *corev1.Namespace, on match) {
	allowed := tolerationsIn(namespace, allowedTolerationsAnnotation)
	spec := corev1.PodSpec{Tolerations: withDefaultTolerations(set.Pod.Spec.Tolerations)}
	if !cluster.ScopesOf(set.Pod).BestEffort {
		workload.Tolerate(&spec, corev1.TaintNodeMemoryPressure)
	}
	for i, toleration := range spec.Tolerations {
		coversIt := func(a corev1.Toleration) bool { return covers(a, toleration) }
		if len(allowed) == 0 || slices.ContainsFunc(allowed, coversIt) {
			continue
		}
		at, whose := workload.SpecPath.Child("tolerations").Index(i), ""
		if i >= len(set.Template.Spec.Tolerations) {
			at, whose = workload.SpecPath, ", which admission adds"
		}
		finding := r.Pods(set).ReportAs(tolerationNotAllowed, at, "namespace %s does not allow the toleration of %q%s",
			namespace.Name, toleration.Key, whose)
		r.restOnPlugin(finding.Helpf("its annotation %s lists the allowed ones", allowedTolerationsAnnotation),
			allowedTolerationsAnnotation, on)
	}
}

// covers mirrors isSuperset, k8s.io/kubernetes@v1.36.3 pkg/util/tolerations.
func covers(allowed, t corev1.Toleration) bool {
	switch {
	case equality.Semantic.DeepEqual(allowed, t):
		return true
	case t.Key != allowed.Key && (allowed.Key != "" || allowed.Operator != corev1.TolerationOpExists),
		t.Effect != allowed.Effect && allowed.Effect != "",
		allowed.Effect == corev1.TaintEffectNoExecute && allowed.TolerationSeconds != nil &&
			(t.TolerationSeconds == nil || *t.TolerationSeconds > *allowed.TolerationSeconds):
		return false
	case allowed.Operator == corev1.TolerationOpEqual || allowed.Operator == "":
		return t.Operator == corev1.TolerationOpEqual && t.Value == allowed.Value
	}
	return allowed.Operator == corev1.TolerationOpExists
}

// restOnPlugin says what a plugin's refusal rests on. It comes before the pod's webhooks, and after the object's.
func (r *request) restOnPlugin(finding *diag.Finding, annotation string, on match) {
	finding.Resting(diag.ObjectAsWritten)
	if on == mayMatch {
		finding.Resting(diag.AdmittedFields)
		r.assumePlugin(annotation, diag.AdmittedFields)
	}
}

func (r *request) assumePlugin(annotation string, weakens diag.Premise) {
	r.assume("the namespace's annotation "+annotation+" counts only if its admission plugin is on", weakens)
}

// unlabeledNamespaces are the checked Namespaces that state no Pod Security level.
type unlabeledNamespaces map[string]bool

func namespacesWithoutPodSecurity(view *cluster.View) unlabeledNamespaces {
	names := unlabeledNamespaces{}
	for _, namespace := range view.Inputs(kinds.For[corev1.Namespace]()) {
		names[namespace.GetName()] = namespace.GetLabels()[psaapi.EnforceLevelLabel] == ""
	}
	return names
}
