package kubernetes

import (
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/willrun/willrun/internal/diag"
	"github.com/willrun/willrun/internal/rules"
)

var invalidPodAffinity = &rules.Rule{
	Name: "invalid-pod-affinity", Severity: diag.Error,
	Doc: "A pod affinity or anti-affinity term lacks its topology key, or has a malformed selector or weight.",
	Example: "podAntiAffinity:\n  requiredDuringSchedulingIgnoredDuringExecution:\n  - labelSelector:\n" +
		"      matchLabels: {app: serve}",
	CheckPods: onPods(checkPodAffinity),
}

var invalidTopologySpread = &rules.Rule{
	Name: "invalid-topology-spread", Severity: diag.Error,
	Doc:       "A topology spread constraint lacks a field, has one out of range, or repeats another.",
	Example:   "topologySpreadConstraints:\n- {topologyKey: topology.kubernetes.io/zone, maxSkew: 0}",
	CheckPods: onPods(checkTopologySpread),
}

// Mirrors validatePodAffinity and validatePodAntiAffinity.
func checkPodAffinity(at fieldRef, pod *corev1.PodSpec) {
	if pod.Affinity == nil {
		return
	}
	checkPodTerms(at.child("affinity.podAffinity"), pod.Affinity.PodAffinity)
	checkPodTerms(at.child("affinity.podAntiAffinity"), (*corev1.PodAffinity)(pod.Affinity.PodAntiAffinity))
}

func checkPodTerms(at fieldRef, terms *corev1.PodAffinity) {
	if terms == nil {
		return
	}
	for i, term := range terms.RequiredDuringSchedulingIgnoredDuringExecution {
		checkPodTerm(at.item(requiredTerms, i), &term)
	}
	for i, preferred := range terms.PreferredDuringSchedulingIgnoredDuringExecution {
		at := at.item(preferredTerms, i)
		between(at.child("weight"), &preferred.Weight, 1, 100)
		checkPodTerm(at.child("podAffinityTerm"), &preferred.PodAffinityTerm)
	}
}

// Mirrors validatePodAffinityTerm and ValidateMatchLabelKeysAndMismatchLabelKeys.
func checkPodTerm(at fieldRef, term *corev1.PodAffinityTerm) {
	at.child("topologyKey").named(labelKey, term.TopologyKey)
	checkLabelSelector(at.child("labelSelector"), term.LabelSelector)
	checkLabelSelector(at.child("namespaceSelector"), term.NamespaceSelector)
	for i, name := range term.Namespaces {
		at.item("namespaces", i).named(dnsLabel, name)
	}
	checkMatchLabelKeys(at, term.MatchLabelKeys, term.LabelSelector)
	if len(term.MismatchLabelKeys) == 0 {
		return
	}
	checkOwnLabelKeys(at, "mismatchLabelKeys", term.MismatchLabelKeys, term.LabelSelector)
	matched := sets.New(term.MatchLabelKeys...)
	for i, key := range term.MismatchLabelKeys {
		if matched.Has(key) {
			at.item("mismatchLabelKeys", i).refuse("is %.80q, which is in matchLabelKeys too", key)
		}
	}
}

// checkOwnLabelKeys checks a list of labels whose values on the pod itself are added to a selector.
func checkOwnLabelKeys(at fieldRef, list string, keys []string, selector *metav1.LabelSelector) {
	if selector == nil {
		at.child(list).refuse("needs a labelSelector")
	}
	for i, key := range keys {
		at.item(list, i).named(labelKey, key)
	}
}

// checkMatchLabelKeys also demands that a key is in the selector at most once, after a new Pod's own value is added.
func checkMatchLabelKeys(at fieldRef, keys []string, selector *metav1.LabelSelector) {
	if len(keys) == 0 {
		return
	}
	checkOwnLabelKeys(at, "matchLabelKeys", keys, selector)
	if selector == nil {
		return
	}
	uses := map[string]int{}
	for key := range selector.MatchLabels {
		uses[key]++
	}
	for _, expression := range selector.MatchExpressions {
		uses[expression.Key]++
	}
	for i, key := range keys {
		if _, merged := at.set.Pod.Labels[key]; merged && !at.inStoredPod() {
			uses[key]++
		}
		if uses[key] > 1 {
			at.item("matchLabelKeys", i).refuse("is %.80q, which the labelSelector has already", key).
				Helpf("keep it in one place")
		}
	}
}

// Mirrors validateTopologySpreadConstraints.
func checkTopologySpread(at fieldRef, pod *corev1.PodSpec) {
	if len(pod.TopologySpreadConstraints) == 0 {
		return
	}
	seen := sets.Set[[2]string]{}
	for i := range pod.TopologySpreadConstraints {
		at := at.item("topologySpreadConstraints", i)
		spread := &pod.TopologySpreadConstraints[i]
		atLeast(at.child("maxSkew"), &spread.MaxSkew, 1)
		at.child("topologyKey").require(spread.TopologyKey)
		oneOf(at.child("whenUnsatisfiable"), spread.WhenUnsatisfiable, "DoNotSchedule", "ScheduleAnyway")
		identity := [2]string{spread.TopologyKey, string(spread.WhenUnsatisfiable)}
		if seen.Has(identity) {
			at.refuse("has the same topologyKey and whenUnsatisfiable as an earlier constraint")
		}
		seen.Insert(identity)
		atLeast(at.child("minDomains"), spread.MinDomains, 1)
		if spread.WhenUnsatisfiable == corev1.ScheduleAnyway {
			forbid(at, "with ScheduleAnyway", option{"minDomains", spread.MinDomains != nil})
		}
		nilOr(at.child("nodeAffinityPolicy"), spread.NodeAffinityPolicy, "Honor", "Ignore")
		nilOr(at.child("nodeTaintsPolicy"), spread.NodeTaintsPolicy, "Honor", "Ignore")
		checkLabelSelector(at.child("labelSelector"), spread.LabelSelector)
		checkMatchLabelKeys(at.since(34), spread.MatchLabelKeys, spread.LabelSelector)
	}
}
