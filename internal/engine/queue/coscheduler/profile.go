package coscheduler

import (
	"slices"

	"sigs.k8s.io/yaml"

	"github.com/willrun/willrun/internal/apis/coscheduling"
	"github.com/willrun/willrun/internal/cluster"
	"github.com/willrun/willrun/internal/diag"
	"github.com/willrun/willrun/internal/engine/queue/gang"
	"github.com/willrun/willrun/internal/kinds"
	"github.com/willrun/willrun/internal/rules"
	"github.com/willrun/willrun/internal/workload"
)

// configuration has the fields of a KubeSchedulerConfiguration that say which plugins run.
type configuration struct {
	Profiles  []profile  `json:"profiles"`
	Extenders []struct{} `json:"extenders"`
}

type profile struct {
	SchedulerName string `json:"schedulerName"`
	// Plugins is by extension point.
	Plugins map[string]pluginSet `json:"plugins"`

	hasExtenders bool
}

type pluginSet struct {
	Enabled  []plugin `json:"enabled"`
	Disabled []plugin `json:"disabled"`
}

type plugin struct {
	Name string `json:"name"`
}

var gangPlugin, quotaPlugin = plugin{"Coscheduling"}, plugin{"CapacityScheduling"}

// shipped has those of the chart's plugins that filter.
var shipped = &profile{Plugins: map[string]pluginSet{"multiPoint": {Enabled: []plugin{gangPlugin, quotaPlugin}}}}

// readConfiguration returns nil where the cluster does not show one.
func readConfiguration(view *cluster.View) (read *configuration) {
	found, _ := view.Unrecorded().ConfigMapsNamed(coscheduling.ConfigName)
	configMap := cluster.InstalledAmong(found, coscheduling.ConfigNamespace, "scheduler")
	if configMap == nil || yaml.Unmarshal([]byte(configMap.Data[coscheduling.ConfigKey]), &read) != nil || read == nil {
		return nil
	}
	for i := range read.Profiles {
		read.Profiles[i].hasExtenders = len(read.Extenders) > 0
	}
	return read
}

// profileOf returns that of a scheduler, if it has the plugin Coscheduling. Without the ConfigMap, the chart's name
// and a PodGroup are the sign of that.
func profileOf(ctx workload.Context, name string) *profile {
	config := cluster.DerivedFromSetup(ctx.Cluster, readConfiguration)
	if config == nil {
		groups := ctx.Cluster.Unrecorded().Objects(kinds.For[coscheduling.PodGroup](), ctx.Namespace)
		if name == coscheduling.SchedulerName && len(groups) > 0 {
			return shipped
		}
		return nil
	}
	at := slices.IndexFunc(config.Profiles, func(p profile) bool {
		return p.SchedulerName == name && (slices.Contains(p.Plugins["multiPoint"].Enabled, gangPlugin) ||
			slices.Contains(p.Plugins["permit"].Enabled, gangPlugin))
	})
	if at < 0 {
		return nil
	}
	return &config.Profiles[at]
}

// harmless plugins only order pods or score nodes.
var harmless = []plugin{
	gangPlugin, {"PrioritySort"}, {"QOSSort"}, {"NodeResourcesAllocatable"}, {"TargetLoadPacking"},
	{"LoadVariationRiskBalancing"}, {"LowRiskOverCommitment"}, {"PodState"}, {"NodeResourcesBalancedAllocation"},
}

// assumeModeled records the plugins that make the scheduler differ from kube-scheduler in more than its gangs.
func (s *profile) assumeModeled(p *rules.Pass) {
	if s == shipped {
		gang.AssumeShipped(p, coscheduling.ConfigName)
	}
	if s.hasExtenders {
		gang.Assume(p, diag.Starts|diag.ResourceNames, "its scheduler has an extender")
	}
	var added, removed []string
	for point, set := range s.Plugins {
		if point == "queueSort" || point == "preScore" || point == "score" {
			continue
		}
		for _, enabled := range set.Enabled {
			if !slices.Contains(harmless, enabled) && !hasNothingToCheck(p, enabled) {
				added = append(added, enabled.Name)
			}
		}
		for _, disabled := range set.Disabled {
			if !slices.Contains(harmless, disabled) {
				removed = append(removed, disabled.Name)
			}
		}
	}
	if len(added) > 0 {
		gang.Assume(p, diag.Starts, "its scheduler has the plugin %s, which is not modelled", slices.Min(added))
	}
	if len(removed) > 0 {
		gang.Assume(p, diag.Prediction, "its scheduler has the plugin %s turned off", slices.Min(removed))
	}
}

// hasNothingToCheck reports whether the cluster lacks the objects that a plugin goes by.
func hasNothingToCheck(p *rules.Pass, enabled plugin) bool {
	switch enabled {
	case quotaPlugin:
		return len(p.Cluster.Objects(kinds.For[coscheduling.ElasticQuota](), p.Namespace)) == 0
	case plugin{"NodeResourceTopologyMatch"}:
		return p.Cluster.CRD("noderesourcetopologies.topology.node.k8s.io") != cluster.Present
	}
	return false
}
