package autoscaler

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"

	"github.com/willrun/willrun/internal/apis/karpenter"
	"github.com/willrun/willrun/internal/cluster"
	"github.com/willrun/willrun/internal/machines"
)

// readLabels sets the pool's requirements and the labels of all its nodes, as NewNodeClaimTemplate does.
func (k *karpenterPool) readLabels() {
	template := &k.object.Spec.Template
	k.Labels = map[string]string{
		karpenter.PoolLabel: k.object.Name, "karpenter.sh/registered": "true", "karpenter.sh/initialized": "true",
	}
	maps.Copy(k.Labels, k.class.labels)
	for key, value := range template.Metadata.Labels {
		key = cmp.Or(k.Aliases[key], key)
		k.Labels[key] = value
		k.requirements = append(k.requirements, cluster.Equalities(map[string]string{key: value})...)
	}
	for _, written := range template.Spec.Requirements {
		r := written.NodeSelectorRequirement
		r.Key = cmp.Or(k.Aliases[r.Key], r.Key)
		k.requirements = append(k.requirements, r)
		if written.MinValues > 1 && k.class.describesMachine(r.Key) && k.class.cloud != "" {
			if k.MinValues == nil {
				k.MinValues = map[string]int{}
			}
			k.MinValues[r.Key] = written.MinValues
		}
	}
}

// choices mirrors Requirements.Compatible: a well-known label that the pool leaves out is free,
// and any other must be one that the pool names.
func (k *karpenterPool) choices(key string, named []string) ([]string, bool) {
	if k.class.describesMachine(key) {
		return nil, false
	}
	if !k.requirements.name(key) && !k.class.isWellKnown(key) {
		return []string{""}, true
	}
	values, settled := k.class.offered[key]
	listed, isListed := k.requirements.values(key)
	switch {
	case settled:
	case isListed && len(listed) > 0:
		values = listed
	case isListed:
		values = []string{""}
	case key == corev1.LabelTopologyZone:
		values = slices.Concat(k.view.Domains(key).Values, slices.DeleteFunc(slices.Clone(named), k.inOtherRegion))
	case key == corev1.LabelTopologyRegion && len(k.view.Domains(key).Values) > 0:
		values = k.view.Domains(key).Values
	case key == corev1.LabelOSStable:
		values = []string{string(corev1.Linux)}
	case key == karpenter.CapacityTypeLabel:
		values = capacityTypes
	case k.class.isWellKnown(key):
		values = slices.Concat(named, k.view.Domains(key).Values, []string{""})
	default:
		// Karpenter makes a value up for a pod that names none.
		values = slices.Concat(named, cluster.NamedValues(k.requirements, key), []string{"any", ""})
	}
	return slices.DeleteFunc(slices.Clone(values), func(value string) bool {
		return !cluster.MeetsAll(k.requirements, key, value)
	}), true
}

// notOffered returns a label of which the pool allows none of the values that its node class has, or "".
func (k *karpenterPool) notOffered() string {
	for _, r := range k.requirements {
		allowed := func(value string) bool { return cluster.MeetsAll(k.requirements, r.Key, value) }
		if values, settled := k.class.offered[r.Key]; settled && !slices.ContainsFunc(values, allowed) {
			return r.Key
		}
	}
	return ""
}

var capacityTypes = []string{"on-demand", "spot", "reserved"}

// inOtherRegion reports whether a zone's name shows that it is not in the region of the cluster's nodes.
func (k *karpenterPool) inOtherRegion(zone string) bool {
	regions := k.view.Domains(corev1.LabelTopologyRegion).Values
	return k.class.cloud == machines.AWS && len(regions) == 1 && !strings.HasPrefix(zone, regions[0])
}

// mayHave is for what neither the choices nor a machine's labels meet.
func (k *karpenterPool) mayHave(r cluster.Requirement) bool {
	_, settled := k.class.offered[r.Key]
	_, isListed := k.requirements.values(r.Key)
	switch {
	case k.class.describesMachine(r.Key):
		// The table has all of a type's labels, and a node may have been described with only some.
		return k.class.cloud == "" && k.requirements.mayMeet(r)
	case settled || isListed || !k.requirements.mayMeet(r):
		return false
	case k.object.Spec.Replicas != nil:
		return setByPlatform(r.Key)
	case r.Key == corev1.LabelTopologyZone, r.Key == corev1.LabelTopologyRegion, r.Key == karpenter.CapacityTypeLabel:
		// Each value that a pod can name has been offered.
		return r.Operator != corev1.NodeSelectorOpIn && r.Operator != corev1.NodeSelectorOpDoesNotExist &&
			r.Key != karpenter.CapacityTypeLabel
	case r.Key == corev1.LabelOSStable:
		return r.Operator != corev1.NodeSelectorOpDoesNotExist
	}
	if k.object.Spec.Template.Spec.NodeClassRef == (karpenter.NodeClassRef{}) && k.class.cloud == machines.AWS &&
		(r.Key == computeTypeLabel || strings.HasPrefix(r.Key, autoModeProvider.labelPrefix)) {
		return true // Nothing says that it is not a pool of Auto Mode.
	}
	// A later release may take another disk driver's zone for the standard one.
	isZone := strings.HasPrefix(r.Key, "topology.") && strings.HasSuffix(r.Key, "/zone")
	return isZone || k.class.isWellKnown(r.Key) || k.class.mayBeWellKnown(r.Key)
}
