package autoscaler

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"

	"github.com/willrun/willrun/internal/apis/cloudpools"
	"github.com/willrun/willrun/internal/apis/karpenter"
	"github.com/willrun/willrun/internal/cluster"
	"github.com/willrun/willrun/internal/diag"
	"github.com/willrun/willrun/internal/kinds"
	"github.com/willrun/willrun/internal/machines"
)

// cloudGroup is a pool that a cloud's tool has described, in the terms that all clouds share.
type cloudGroup struct {
	name string
	// members are its nodes, and samples those that show what a new one is like.
	members, samples []*cluster.Node
	// size is how many nodes it should have now, and maxSize how many it may have.
	size, maxSize int
	hasStatusName func(name string) bool

	// fixed says why no autoscaler grows it, and stopped why it gets no node at all.
	fixed, stopped string
	// doubt says why it may not grow, and delay why that may take long.
	doubt, delay string

	labels map[string]string
	taints []corev1.Taint
	// likelyTaints are those that the cloud adds under conditions which the files do not show.
	likelyTaints []corev1.Taint
	// mayHave reports whether a node may have a label that labels lacks.
	mayHave func(cluster.Requirement) bool
	// valuesOf has all that some such labels can be.
	valuesOf map[string][]string
	// zones are empty if they are not known. picksZone is set where the autoscaler can ask for one of several.
	zones     []string
	picksZone bool

	// types are empty if they are not known. The autoscaler pictures the first, and the cloud starts any.
	types   []string
	machine func(*machines.Type) cluster.Machine
	// assumes and help are the Pool's.
	assumes, help string
}

// cloudGroups is the groupSource for what gcloud, az and aws print, and for eksctl's file.
func cloudGroups(view *cluster.View) (groups []nodeGroup, complete bool) {
	if view.CloudPools.Provider == "" {
		return nil, false
	}
	statuses := listedGroups(view)
	for _, g := range slices.Concat(gkeGroups(view), aksGroups(view), eksGroups(view, statuses)) {
		grows := func(s groupStatus) bool { return g.hasStatusName(s.Name) && *s.Health.MaxSize > s.Health.Target }
		// Where the status says that it can grow, the file is out of date.
		if g.fixed == "" || !slices.ContainsFunc(statuses, grows) {
			groups = append(groups, nodeGroup{g.pool(view), g.hasStatusName})
		}
	}
	return groups, gapInCloudPools(view) == ""
}

// groupLabels name a node's pool on the three clouds.
var groupLabels = []string{cluster.GKEPoolLabel, cluster.AKSPoolLabel, cluster.EKSPoolLabel, eksctlGroupLabel}

// isGroupless reports whether a node is one that Karpenter or Fargate has made, or a plan.
func isGroupless(node *cluster.Node) bool {
	return node.Provisioned != nil || node.Label(karpenter.PoolLabel) != "" || node.Label(computeTypeLabel) != ""
}

// strayNodeInCloudPools names a node of a pool that the files lack, or returns "".
func strayNodeInCloudPools(view *cluster.View) string {
	files, names := view.CloudPools, view.CloudPools.Names()
	for _, node := range view.Nodes {
		switch group := cluster.FirstLabel(node.Object.Labels, groupLabels); {
		case isGroupless(node) || slices.Contains(names, group):
		case group != "":
			return fmt.Sprintf("node %s is of the pool %s, which the files do not describe", node.Name(), group)
		case !files.Listed:
			return fmt.Sprintf("node %s is of no pool that the files describe", node.Name())
		}
	}
	return ""
}

// gapInCloudPools says why the cluster may have pools beside those of the files, or returns "".
func gapInCloudPools(view *cluster.View) string {
	if stray := strayNodeInCloudPools(view); stray != "" {
		return stray
	}
	files := view.CloudPools
	// The AWS CLI has no list. An empty group that the files lack is in the autoscaler's status, or else stays empty.
	showsGroups := files.Provider == cloudpools.EKS && len(view.Nodes) > 0 &&
		!view.Hidden(kinds.For[corev1.ConfigMap](), "") && (len(listedGroups(view)) > 0 || lacksAutoscaler(view))
	autoprovisioned := func(pool cloudpools.GKENodePool) bool { return pool.Autoscaling.Autoprovisioned }
	switch {
	case !files.Listed && !showsGroups:
		return "the files describe " + diag.List(files.Names()) + ", and nothing shows that the cluster has no other pool"
	case files.GKECluster == nil && slices.ContainsFunc(files.GKE, autoprovisioned):
		return "GKE creates node pools in this cluster, within limits that the list does not show"
	}
	return ""
}

// signsInCloudPools is the assumption for a Karpenter that only the files show.
func signsInCloudPools(view *cluster.View) []diag.Assumption {
	if !view.CloudPools.HasKarpenter || len(cluster.Names[karpenter.NodePool](view, "")) > 0 {
		return nil
	}
	return []diag.Assumption{{
		Reason: "the files show Karpenter, and its NodePools are not given", Weakens: diag.KnownNodes,
		Help: addNodePools,
	}}
}

// takenAsComplete says what a never rests on, where the files do not prove that they have every pool.
func takenAsComplete(view *cluster.View) string {
	if view.CloudPools.Provider == cloudpools.EKS && len(listedGroups(view)) == 0 && !lacksAutoscaler(view) {
		return "this assumes that the files show all node groups of the cluster"
	}
	return ""
}

// nodesOfGroup returns the nodes with a group's name in a label, and those that plans have added to its pool.
func nodesOfGroup(view *cluster.View, pool, key, name string) []*cluster.Node {
	return nodesWhere(view, func(node *cluster.Node) bool { return node.Label(key) == name || plannedIn(node, pool) })
}

func (g *cloudGroup) pool(view *cluster.View) *cluster.Pool {
	// A node that a plan has added shows only what was expected of it.
	samples := slices.DeleteFunc(slices.Clone(g.samples), func(node *cluster.Node) bool { return node.Provisioned != nil })
	pool := newGroupPool(g.name, samples, 0)
	pool.Members, pool.Delay, pool.Assumes, pool.Help = g.members, g.delay, g.assumes, g.help
	if len(samples) > 0 {
		g.likelyTaints = nil
	} else {
		g.pictureAsTemplate(pool)
	}
	g.addTypes(pool, samples)
	g.addZones(pool, valuesOn(samples, corev1.LabelTopologyZone))
	g.limit(view, pool)
	return pool
}

func (g *cloudGroup) pictureAsTemplate(pool *cluster.Pool) {
	pool.Labels = g.labels
	pool.Taints = cluster.NewNode(&corev1.Node{Spec: corev1.NodeSpec{Taints: g.taints}}).Taints
	pool.MayHave = func(r cluster.Requirement) bool {
		return setByPlatform(r.Key) || g.mayHave != nil && g.mayHave(r)
	}
	for key, values := range g.valuesOf {
		narrowMayHave(pool, key, values)
	}
	// A device plugin may offer anything, but GPUs only on a machine that has some.
	mayHaveGPUs := slices.ContainsFunc(g.types, func(name string) bool {
		listed := machines.Find(name)
		return listed != nil && (listed.Attributes["gpu-name"] != "" || g.machine(listed).MaxAllocatable.Any(cluster.IsGPU))
	})
	pool.MayOffer = func(name corev1.ResourceName) bool {
		return cluster.IsGPU(name) && mayHaveGPUs || !cluster.IsGPU(name) && !isMachineDevice(name)
	}
}

// addTypes gives the pool a machine for each type that no node shows.
func (g *cloudGroup) addTypes(pool *cluster.Pool, samples []*cluster.Node) {
	const key = corev1.LabelInstanceTypeStable
	if len(samples) > 0 && len(g.types) < 2 {
		return
	}
	all, unlisted := slices.Clone(pool.ListedMachines()), len(g.types) == 0
	for i, name := range g.types {
		listed := machines.Find(name)
		if slices.Contains(valuesOn(samples, key), name) {
			continue
		} else if listed == nil {
			unlisted = true
			continue
		}
		machine := g.machine(listed)
		machine.Labels = withLabels(machine.Labels, map[string]string{key: listed.Name, corev1.LabelArchStable: listed.Arch})
		if i > 0 || len(samples) > 0 {
			machine.Doubt = fmt.Sprintf("%s may get a %s, but the autoscaler takes all its nodes to be of one other type",
				g.name, listed.Name)
		}
		all = append(all, machine)
	}
	if len(all) > 0 {
		pool.Machines = only(all...)
	}
	if unlisted {
		leaveUnsized(pool, nil)
	}
	if len(g.types) > 0 {
		delete(pool.Labels, key)
		narrowMayHave(pool, key, g.types)
	}
}

// addZones lets a new node be in any zone of the group, and not only in those that have a node now.
func (g *cloudGroup) addZones(pool *cluster.Pool, withNodes []string) {
	const key = corev1.LabelTopologyZone
	expected := withNodes
	if g.picksZone && len(g.zones) > 0 || len(g.zones) == 1 {
		expected = g.zones
	}
	maps.DeleteFunc(pool.Labels, func(label, _ string) bool { return cmp.Or(pool.Aliases[label], label) == key })
	if len(g.zones) != 1 {
		delete(pool.Labels, zoneIDLabel)
		others := pool.MayHave
		pool.MayHave = func(r cluster.Requirement) bool { return r.Key == zoneIDLabel || others(r) }
	}
	pool.Choices = nil
	if len(g.zones) == 1 {
		pool.Labels[key] = g.zones[0]
	} else if len(expected) > 0 {
		pool.Choices = func(asked string, _ []string) ([]string, bool) { return expected, asked == key }
	}
	if len(g.zones) > 0 {
		narrowMayHave(pool, key, g.zones)
	}
}

// narrowMayHave says that a label has one of some values.
func narrowMayHave(pool *cluster.Pool, key string, values []string) {
	others := pool.MayHave
	pool.MayHave = func(r cluster.Requirement) bool {
		if r.Key != key {
			return others(r)
		}
		return slices.ContainsFunc(values, func(value string) bool { return cluster.Meets(r, value, true) })
	}
}

// limit sets how many nodes the pool can add, and for which pods.
func (g *cloudGroup) limit(view *cluster.View, pool *cluster.Pool) {
	pool.MaxNewNodes = max(g.maxSize-len(g.members), 0)
	refusal, doubt := g.stopped, g.doubt
	if g.maxSize == 0 && g.fixed == "" {
		// No cloud takes that as a maximum, so the file has lost it.
		pool.MaxNewNodes, doubt = cluster.UnboundedNodes, cmp.Or(doubt, "the maximum of "+g.name+" is not known")
	}
	switch missing := g.size - len(g.members); {
	case refusal != "" || g.fixed == "":
	case missing > 0:
		pool.MaxNewNodes, doubt = missing, g.name+" may have nodes that the cluster does not show"
		if len(view.Nodes) == 0 {
			pool.Help = "add the cluster's nodes and pods, with --live or a snapshot"
		}
	default:
		refusal = g.fixed
	}
	if refusal != "" {
		// A pool with no nodes is named when it has the machine that a pod lacks. One with nodes shows in the tally.
		pool.MaxNewNodes = 0
		if len(g.members) == 0 {
			pool.MaxNewNodes = 1
		}
	}
	byPriority, likely := pool.Ignores, g.likelyTaints
	pool.Ignores = func(pod *corev1.Pod) (string, bool) {
		taint := cluster.Untolerated(likely, pod.Spec.Tolerations)
		switch {
		case refusal != "":
			return refusal, true
		case doubt != "":
			return doubt, false
		case taint != nil:
			return fmt.Sprintf("a new node of %s is likely to have the taint %s", g.name, taint.ToString()), false
		}
		return byPriority(pod)
	}
}

// withLabels returns a new map with the labels of both. Of the later ones, those without a value are left out.
func withLabels(labels, later map[string]string) map[string]string {
	all := make(map[string]string, len(labels)+len(later))
	maps.Copy(all, labels)
	for key, value := range later {
		if value != "" {
			all[key] = value
		}
	}
	return all
}

// osLabel returns the value of kubernetes.io/os for the name of an image.
func osLabel(image string) string {
	if strings.HasPrefix(strings.ToLower(image), windows) {
		return windows
	}
	return string(corev1.Linux)
}

func noSchedule(key, value string) corev1.Taint {
	return corev1.Taint{Key: key, Value: value, Effect: corev1.TaintEffectNoSchedule}
}

// regionOf returns the region that the nodes show, or "".
func regionOf(view *cluster.View) string {
	return onlyValue(view, corev1.LabelTopologyRegion)
}

// onlyValue returns the value of a label if the nodes have just one, or "".
func onlyValue(view *cluster.View, key string) string {
	if values := view.Domains(key).Values; len(values) == 1 {
		return values[0]
	}
	return ""
}
