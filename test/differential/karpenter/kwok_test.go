//go:build integration

package karpenter

import (
	"encoding/json"
	"maps"
	"slices"
	"strings"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/component-helpers/scheduling/corev1/nodeaffinity"
)

// Scenarios are written for AWS. This file restates them for the kwok provider, which differs in two ways:
//
//   - It reserves a fixed 100m and 10Mi. So a type's CPU and memory are set to give AWS's allocatable, and AWS's
//     capacity, which limits count, stands under two other names.
//   - Only offerings can have AWS's labels. That serves pools and pods, but minValues, DaemonSets and overlays look at
//     the labels of the type.

const kwokFamilyLabel = "karpenter.kwok.sh/instance-family"

var counted = map[corev1.ResourceName]corev1.ResourceName{
	corev1.ResourceCPU:    "capacity.example.com/cpu",
	corev1.ResourceMemory: "capacity.example.com/memory",
}

// asCounted returns amounts under the names by which limits count them.
func asCounted(amounts corev1.ResourceList) corev1.ResourceList {
	amounts = maps.Clone(amounts)
	for name, alias := range counted {
		if amount, ok := amounts[name]; ok {
			amounts[alias] = amount
			delete(amounts, name)
		}
	}
	return amounts
}

// kwokTypes returns the file that --instance-types-file-path names.
func kwokTypes() ([]byte, error) {
	type offering struct {
		Price        float64
		Requirements []corev1.NodeSelectorRequirement
	}
	type kwokType struct {
		Name             string              `json:"name"`
		Architecture     string              `json:"architecture"`
		OperatingSystems []string            `json:"operatingSystems"`
		Resources        corev1.ResourceList `json:"resources"`
		Offerings        []offering          `json:"offerings"`
	}
	var types []kwokType
	for _, t := range instanceTypes() {
		resources := asCounted(t.capacity)
		for name, reserved := range map[corev1.ResourceName]string{"cpu": "100m", "memory": "10Mi"} {
			amount := resource.MustParse(reserved)
			amount.Add(t.allocatable[name])
			resources[name] = amount
		}
		var described []corev1.NodeSelectorRequirement
		for _, key := range awsLabels {
			if value, ok := t.labels[key]; ok {
				described = append(described, in(key, value))
			} else {
				described = append(described, expression(key, corev1.NodeSelectorOpDoesNotExist))
			}
		}
		var offerings []offering
		for _, zone := range zones {
			for i, capacityType := range capacityTypes {
				offerings = append(offerings, offering{
					Price:        t.price() * float64(i+1),
					Requirements: append(slices.Clip(described), in(zoneLabel, zone), in(capacityTypeLabel, capacityType)),
				})
			}
		}
		types = append(types, kwokType{t.name, t.labels[corev1.LabelArchStable], []string{"linux"}, resources, offerings})
	}
	return json.Marshal(types)
}

// forKwok returns what Karpenter is given. Nodes come first, so that a pool's first status counts them.
func (s *scenario) forKwok() (objects []metav1.Object) {
	for _, node := range s.nodes {
		node = node.DeepCopy()
		maps.Copy(node.Status.Capacity, asCounted(node.Status.Capacity))
		objects = append(objects, node)
	}
	objects = append(objects, s.storage...)
	for _, daemonSet := range s.daemonSets {
		objects = append(objects, daemonSetForKwok(daemonSet.DeepCopy()))
	}
	for _, pool := range s.pools {
		objects = append(objects, poolForKwok(*pool))
	}
	for _, overlay := range s.overlays {
		restated := *overlay
		restated.Spec.Requirements = byTypeName(overlay.Spec.Requirements)
		objects = append(objects, &restated)
	}
	return objects
}

func poolForKwok(pool nodePool) *nodePool {
	spec := &pool.Spec.Template.Spec
	spec.NodeClassRef.Group, spec.NodeClassRef.Kind = "karpenter.kwok.sh", "KWOKNodeClass"
	pool.Spec.Limits = asCounted(pool.Spec.Limits)
	spec.Requirements = slices.Clone(spec.Requirements)
	for i, r := range spec.Requirements {
		if r.Key == familyLabel && r.MinValues > 0 {
			spec.Requirements[i].MinValues = 0
			spec.Requirements = append(spec.Requirements,
				requirement{expression(kwokFamilyLabel, corev1.NodeSelectorOpExists), r.MinValues})
		}
	}
	return &pool
}

func daemonSetForKwok(daemonSet *appsv1.DaemonSet) *appsv1.DaemonSet {
	if affinity := daemonSet.Spec.Template.Spec.Affinity; affinity != nil {
		terms := affinity.NodeAffinity.RequiredDuringSchedulingIgnoredDuringExecution.NodeSelectorTerms
		for i := range terms {
			terms[i].MatchExpressions = byTypeName(terms[i].MatchExpressions)
		}
	}
	return daemonSet
}

// byTypeName replaces each requirement on one of AWS's labels by the names of the types that meet it.
func byTypeName(requirements []corev1.NodeSelectorRequirement) []corev1.NodeSelectorRequirement {
	requirements = slices.Clone(requirements)
	for i, r := range requirements {
		if !strings.HasPrefix(r.Key, awsPrefix) {
			continue
		}
		selector := nodeaffinity.NewLazyErrorNodeSelector(anyOf([]corev1.NodeSelectorRequirement{r}))
		names := []string{"none"} // A list may not be empty.
		for _, t := range instanceTypes() {
			if met, _ := selector.Match(&corev1.Node{ObjectMeta: metav1.ObjectMeta{Labels: t.labels}}); met {
				names = append(names, t.name)
			}
		}
		requirements[i] = in(typeLabel, names...)
	}
	return requirements
}
