package volumes

import (
	"cmp"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/component-helpers/scheduling/corev1/nodeaffinity"

	"github.com/willrun/willrun/internal/cluster"
)

// Reach is the nodes from which some storage can be used. Its zero value is all of them.
type Reach struct {
	selector *corev1.NodeSelector
	// zones are a bound volume's zone and region labels.
	zones []corev1.NodeSelectorRequirement
	// migrated is set for an in-tree volume, whose old zone labels the scheduler translates.
	migrated bool
}

var zoneLabels = []string{
	corev1.LabelFailureDomainBetaZone, corev1.LabelFailureDomainBetaRegion,
	corev1.LabelTopologyZone, corev1.LabelTopologyRegion,
}

func in(key string, values ...string) corev1.NodeSelectorRequirement {
	return corev1.NodeSelectorRequirement{Key: key, Operator: corev1.NodeSelectorOpIn, Values: values}
}

func affinityReach(volume *corev1.PersistentVolume) Reach {
	if volume.Spec.NodeAffinity == nil {
		return Reach{}
	}
	migrated := volume.Spec.CSI == nil && cluster.DriverOf(&volume.Spec) != ""
	return Reach{selector: volume.Spec.NodeAffinity.Required, migrated: migrated}
}

// boundReach adds what getPVTopologies reads, pkg/scheduler/framework/plugins/volumezone.
func boundReach(volume *corev1.PersistentVolume) Reach {
	reach := affinityReach(volume)
	for _, key := range zoneLabels {
		if values := strings.Split(volume.Labels[key], "__"); !slices.Contains(values, "") {
			reach.zones = append(reach.zones, in(key, values...))
		}
	}
	return reach
}

// topologyReach mirrors MatchTopologySelectorTerms, pkg/apis/core/v1/helper.
func topologyReach(terms []corev1.TopologySelectorTerm) Reach {
	if len(terms) == 0 {
		return Reach{}
	}
	selector := &corev1.NodeSelector{NodeSelectorTerms: make([]corev1.NodeSelectorTerm, len(terms))}
	for i, term := range terms {
		converted := &selector.NodeSelectorTerms[i]
		for _, expression := range term.MatchLabelExpressions {
			converted.MatchExpressions = append(converted.MatchExpressions, in(expression.Key, expression.Values...))
		}
	}
	return Reach{selector: selector}
}

func labelReach(selector *metav1.LabelSelector) Reach {
	var requirements []corev1.NodeSelectorRequirement
	for key, value := range selector.MatchLabels {
		requirements = append(requirements, in(key, value))
	}
	slices.SortFunc(requirements, func(a, b corev1.NodeSelectorRequirement) int { return cmp.Compare(a.Key, b.Key) })
	for _, e := range selector.MatchExpressions {
		requirements = append(requirements,
			corev1.NodeSelectorRequirement{Key: e.Key, Operator: corev1.NodeSelectorOperator(e.Operator), Values: e.Values})
	}
	return Reach{selector: cluster.AllOf(requirements...)}
}

// domainOf returns the nodes that agree with one in those of some labels that it has.
func domainOf(node *cluster.Node, keys []string) Reach {
	var requirements []corev1.NodeSelectorRequirement
	for _, key := range keys {
		if value, ok := labelOf(node, key); ok {
			requirements = append(requirements, in(key, value))
		}
	}
	return Reach{selector: cluster.AllOf(requirements...)}
}

// Everywhere reports whether no node is ruled out.
func (r Reach) Everywhere() bool { return r.selector == nil && r.zones == nil }

// Terms returns a selector for messages, or nil.
func (r Reach) Terms() *corev1.NodeSelector {
	return cmp.Or(r.selector, cluster.AllOf(r.zones...))
}

func (r Reach) signature() string { return r.selector.String() }

func (r Reach) isOneNode() bool {
	oneHost := func(e corev1.NodeSelectorRequirement) bool {
		return e.Key == corev1.LabelHostname && e.Operator == corev1.NodeSelectorOpIn && len(e.Values) == 1
	}
	return r.selector != nil && len(r.selector.NodeSelectorTerms) == 1 &&
		slices.ContainsFunc(r.selector.NodeSelectorTerms[0].MatchExpressions, oneHost)
}

func (r Reach) appendKeys(keys []string) []string {
	before := len(keys)
	keys = cluster.AppendKeys(keys, r.selector)
	if slices.Contains(keys[before:], corev1.LabelHostname) {
		keys = append(keys, cluster.ByName)
	}
	if r.zones != nil || r.migrated {
		keys = append(keys, zoneLabels...)
	}
	return keys
}

// labelOf fills in the host name, which every kubelet sets and a file written by hand may leave out.
func labelOf(node *cluster.Node, key string) (string, bool) {
	value, ok := node.Object.Labels[key]
	if !ok && key == corev1.LabelHostname {
		return node.Name(), true
	}
	return value, ok
}

// meets reports whether a node meets a requirement. With translate, a label stands in for its old name.
func meets(node *cluster.Node, requirement corev1.NodeSelectorRequirement, translate bool) bool {
	if requirement.Operator != corev1.NodeSelectorOpIn {
		selector := cluster.AllOf(requirement)
		matches, _ := nodeaffinity.NewLazyErrorNodeSelector(selector).Match(node.Object)
		return matches
	}
	// Nearly all are of this form, and compiling a selector for each of many local disks is slow.
	value, ok := labelOf(node, requirement.Key)
	if old := slices.Index(zoneLabels[:2], requirement.Key); !ok && translate && old >= 0 {
		value, ok = labelOf(node, zoneLabels[old+2])
	}
	return ok && slices.Contains(requirement.Values, value)
}

func meetsAll(node *cluster.Node, requirements []corev1.NodeSelectorRequirement, translate bool) bool {
	for _, requirement := range requirements {
		if !meets(node, requirement, translate) {
			return false
		}
	}
	return true
}

// Includes mirrors CheckNodeAffinity, k8s.io/component-helpers@v0.37.2 storage/volume, which sees only the node's
// labels, and the Filter of VolumeZone, which passes a node that has no zone or region.
func (r Reach) Includes(node *cluster.Node) bool {
	hasLabel := func(key string) bool { _, ok := node.Object.Labels[key]; return ok }
	if !meetsAll(node, r.zones, true) && slices.ContainsFunc(zoneLabels, hasLabel) {
		return false
	}
	return r.selector == nil || slices.ContainsFunc(r.selector.NodeSelectorTerms, func(t corev1.NodeSelectorTerm) bool {
		return len(t.MatchExpressions)+len(t.MatchFields) > 0 && meetsAll(node, t.MatchExpressions, r.migrated)
	})
}
