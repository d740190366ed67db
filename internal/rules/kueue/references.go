package kueue

import (
	"fmt"
	"maps"
	"slices"

	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/util/sets"
	"k8s.io/apimachinery/pkg/util/validation/field"
	api "sigs.k8s.io/kueue/apis/kueue/v1beta2"

	"github.com/willrun/willrun/internal/cluster"
	"github.com/willrun/willrun/internal/diag"
	"github.com/willrun/willrun/internal/kinds"
	"github.com/willrun/willrun/internal/rules"
)

var noNamespaceSelector = &rules.Rule{
	Name: "kueue-no-namespace-selector", Severity: diag.Warning,
	Doc: "A ClusterQueue without a namespaceSelector is accepted, and admits nothing from any namespace.",
	Example: `kind: ClusterQueue
spec:
  resourceGroups: []   # and no namespaceSelector: {}`,
	Check: rules.For(func(p *rules.Pass, queue *api.ClusterQueue) {
		if queue.Spec.NamespaceSelector == nil {
			p.Report(specPath.Child("namespaceSelector"),
				"the ClusterQueue has no namespaceSelector, so it admits nothing from any namespace").
				Helpf("write namespaceSelector: {} to admit from all")
		}
	}),
}

var missingReference = &rules.Rule{
	Name: "kueue-missing-reference", Severity: diag.Warning,
	Doc: "A Kueue object names a ClusterQueue, flavor, topology or admission check that does not exist, " +
		"or cohorts form a circle. " +
		"The object is accepted, and its queues admit nothing.",
	Example: `kind: LocalQueue
spec:
  clusterQueue: research   # which does not exist`,
	Check: func(p *rules.Pass) {
		var missing []Missing
		switch object := p.Object.(type) {
		case *api.ClusterQueue:
			missing = MissingFrom(p.Cluster, object)
		case *api.LocalQueue:
			if object.Spec.ClusterQueue == "" {
				p.Report(specPath.Child("clusterQueue"), "the LocalQueue names no ClusterQueue, so nothing in it is admitted")
				return
			}
			_, missing = find[api.ClusterQueue](p.Cluster, string(object.Spec.ClusterQueue), specPath.Child("clusterQueue"))
		case *api.ResourceFlavor:
			missing = missingTopology(p.Cluster, object, specPath.Child("topologyName"))
		case *api.Cohort:
			if InCircle(p.Cluster, object.Spec.ParentName) {
				p.Report(specPath.Child("parentName"), "the cohort's parents form a circle, so the queues below it admit nothing")
			}
		}
		for _, m := range missing {
			p.Report(m.Path, "the cluster has no %s, so nothing is admitted through this %s", m, p.Kind.Kind).
				Suggest(m.Name, m.Others)
		}
	},
}

// Missing is an object that another names, and that is known not to exist.
type Missing struct {
	Kind, Name string
	// Others are the names that objects of the kind do have.
	Others []string
	// Path is where it is named.
	Path *field.Path
}

func (m Missing) String() string { return fmt.Sprintf("%s %q", m.Kind, m.Name) }

func find[T any](view *cluster.View, name string, at *field.Path) (*T, []Missing) {
	object, presence := cluster.Get[T](view, "", name)
	if presence != cluster.Absent {
		return object, nil
	}
	return nil, []Missing{{kinds.For[T]().Kind, name, cluster.Names[T](view, ""), at}}
}

// MissingFrom returns the flavors, topologies and admission checks that a queue lacks. Any one stops the whole queue.
func MissingFrom(view *cluster.View, queue *api.ClusterQueue) []Missing {
	var missing []Missing
	for i, group := range queue.Spec.ResourceGroups {
		for j, quotas := range group.Flavors {
			at := specPath.Child("resourceGroups").Index(i).Child("flavors").Index(j).Child("name")
			flavor, absent := find[api.ResourceFlavor](view, string(quotas.Name), at)
			missing = append(missing, absent...)
			if flavor != nil {
				missing = append(missing, missingTopology(view, flavor, at)...)
			}
		}
	}
	if strategy := queue.Spec.AdmissionChecksStrategy; strategy != nil {
		for i, rule := range strategy.AdmissionChecks {
			check, absent := find[api.AdmissionCheck](view, string(rule.Name),
				specPath.Child("admissionChecksStrategy", "admissionChecks").Index(i).Child("name"))
			missing = append(missing, absent...)
			if check != nil && check.Spec.ControllerName == api.MultiKueueControllerName {
				// The topologies are then those of the worker clusters.
				missing = slices.DeleteFunc(missing, func(m Missing) bool { return m.Kind == "Topology" })
			}
		}
	}
	return missing
}

func missingTopology(view *cluster.View, flavor *api.ResourceFlavor, at *field.Path) []Missing {
	if flavor.Spec.TopologyName == nil {
		return nil
	}
	_, missing := find[api.Topology](view, string(*flavor.Spec.TopologyName), at)
	return missing
}

// InCircle reports whether a cohort's chain of parents has a cycle.
func InCircle(view *cluster.View, name api.CohortReference) bool {
	seen := sets.New[api.CohortReference]()
	for name != "" && !seen.Has(name) {
		seen.Insert(name)
		cohort, _ := cluster.Get[api.Cohort](view, "", string(name))
		if cohort == nil {
			return false
		}
		name = cohort.Spec.ParentName
	}
	return name != ""
}

var flavorMatchesNoNode = &rules.Rule{
	Name: "kueue-flavor-matches-no-node", Severity: diag.Warning,
	Doc: "No node has a ResourceFlavor's nodeLabels. " +
		"Kueue admits workloads on the flavor all the same, and their pods stay pending.",
	Example: `kind: ResourceFlavor
spec:
  nodeLabels:
    pool: h200   # the nodes have pool: h100`,
	Check: rules.For(func(p *rules.Pass, flavor *api.ResourceFlavor) {
		wanted := flavor.Spec.NodeLabels
		if len(wanted) == 0 || len(p.Cluster.Nodes) == 0 || len(p.Cluster.Members(wanted)) > 0 || mayAppear(p, wanted) {
			return
		}
		at := specPath.Child("nodeLabels")
		for _, key := range slices.Sorted(maps.Keys(wanted)) {
			if values := p.Cluster.Domains(key).Values; !slices.Contains(values, wanted[key]) {
				p.Report(at.Key(key),
					"no node has the label %s=%s, so pods admitted on this flavor stay pending", key, wanted[key]).
					Notef("the values that nodes have for it: %s", diag.List(values)).Suggest(wanted[key], values)
				return
			}
		}
		p.Report(at, "no node has all of the labels %s, so pods admitted on this flavor stay pending", labels.Set(wanted))
	}),
}

// mayAppear reports whether an autoscaler,
// a provisioning check or another cluster might supply nodes with these labels.
func mayAppear(p *rules.Pass, wanted map[string]string) bool {
	for check := range cluster.List[api.AdmissionCheck](p.Cluster, "") {
		name := check.Spec.ControllerName
		if name == api.MultiKueueControllerName || name == api.ProvisioningRequestControllerName {
			return true
		}
	}
	growth := p.Growth()
	return len(growth.Assumptions) > 0 || slices.ContainsFunc(growth.Pools, func(pool *cluster.Pool) bool {
		return pool.MayMatch(cluster.Equalities(wanted))
	})
}
