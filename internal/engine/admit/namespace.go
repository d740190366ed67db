package admit

import (
	"fmt"
	"slices"

	"github.com/go-json-experiment/json"
	corev1 "k8s.io/api/core/v1"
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

// namespaceDefaults applies PodNodeSelector and PodTolerationRestriction (k8s.io/kubernetes@v1.36.3
// plugin/pkg/admission), and OpenShift's project selector. The first two are on in AKS.
// Elsewhere an annotation is the only sign of them, so what it adds is no proof against the pod.
type namespaceDefaults struct{}

func (namespaceDefaults) Admit(r Request) (assumptions []diag.Assumption) {
	sets := r.podSets()
	if len(sets) == 0 {
		return nil
	}
	namespace := r.namespace()
	if namespace == nil {
		return nil
	}
	assumptions = podSecurityMayGo(r, namespace)
	if cluster.IsRedacted(namespace) && (r.Cluster.Provider == "AKS" || r.Cluster.OpenShift) {
		assumptions = append(assumptions, diag.Assumption{
			Reason:  "the snapshot lacks the annotations by which namespace " + namespace.Name + " may add selectors and tolerations",
			Weakens: diag.Starts | diag.Tolerations, Help: "take a new snapshot, for this namespace",
		})
	}
	for _, key := range []string{nodeSelectorAnnotation, projectSelectorAnnotation} {
		written := namespace.Annotations[key]
		if written == "" {
			continue
		}
		selector, _ := labels.ConvertSelectorToLabelsMap(written)
		assumptions = append(assumptions, addNodeSelector(sets, selector, namespace.Name, key)...)
		if r.Cluster.Provider != "AKS" && !onOpenShift(r) {
			assumptions = append(assumptions, diag.Assumption{
				Reason:  "the namespace's annotation " + key + " counts only if its admission plugin is on",
				Weakens: diag.NodeSelectors,
			})
		}
	}
	var tolerations []corev1.Toleration
	written := namespace.Annotations[defaultTolerationsAnnotation]
	if written != "" && json.Unmarshal([]byte(written), &tolerations) == nil {
		for _, set := range sets {
			workload.Constrain(&set.Pod.Spec, nil, tolerations)
		}
	}
	tolerates := func(set *workload.PodSet) bool { return len(set.Template.Spec.Tolerations) > 0 }
	if namespace.Annotations[allowedTolerationsAnnotation] != "" && slices.ContainsFunc(sets, tolerates) {
		assumptions = append(assumptions, diag.Assumption{
			Reason:  "the namespace allows only some tolerations, and its list is not evaluated",
			Weakens: diag.Starts,
		})
	}
	return assumptions
}

func addNodeSelector(sets []*workload.PodSet, selector labels.Set, namespace, key string) (conflicts []diag.Assumption) {
	for _, set := range sets {
		if labels.Conflicts(selector, set.Pod.Spec.NodeSelector) {
			conflicts = append(conflicts, diag.Assumption{
				Reason: fmt.Sprintf("its node selector conflicts with that of namespace %s (%s), for which pods may be refused",
					namespace, selector),
				Path: set.Locate("spec.nodeSelector"), Weakens: diag.Starts,
			})
		}
		for label := range selector {
			if _, written := set.Pod.Spec.NodeSelector[label]; !written {
				set.Origins = append(set.Origins, workload.Origin{
					InPod: "spec.nodeSelector[" + label + "]", Written: set.Path.Child("spec"), Added: true,
					Why: fmt.Sprintf("namespace %s adds this selector, by its annotation %s", namespace, key),
				})
			}
		}
		workload.Constrain(&set.Pod.Spec, selector, nil)
	}
	return conflicts
}

// podSecurityMayGo doubts a Pod Security level that the cluster's Namespace has and the checked one lacks.
func podSecurityMayGo(r Request, namespace *corev1.Namespace) []diag.Assumption {
	const enforce = psaapi.EnforceLevelLabel
	if namespace.Labels[enforce] == "" {
		return nil
	}
	if !cluster.Derived(r.Cluster, namespacesWithoutPodSecurity)[namespace.Name] {
		return nil
	}
	return []diag.Assumption{{
		Reason:  "the checked Namespace lacks the label " + enforce + ", which an apply removes only if an apply set it",
		Weakens: diag.SecurityFields,
	}}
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
