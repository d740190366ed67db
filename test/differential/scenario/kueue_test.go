//go:build integration

package scenario

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"testing"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
	kueue "sigs.k8s.io/kueue/apis/kueue/v1beta2"

	"github.com/willrun/willrun/internal/cluster"
	"github.com/willrun/willrun/internal/testing/differential"
	"github.com/willrun/willrun/internal/workload"
)

var (
	forceKueue = flag.Bool("kueue", false,
		"give every scenario topology slices, a pod set group, or a resource that Kueue's settings name")
	fairSharing = flag.String("fair-sharing", "",
		"run Kueue with these preemption strategies, separated by commas, and give every scenario rival queues")
)

// Kueue's settings exclude the first resource, and charge each of the second as two GPUs.
const (
	excluded    = corev1.ResourceName("rdma.example.com/ib")
	transformed = corev1.ResourceName("example.com/pair")
)

// Fair sharing is a setting of the whole Kueue, so it takes a control plane of its own.
func TestScenariosWithFairSharing(t *testing.T) {
	if differential.SeedsChosen() || *fairSharing != "" {
		t.Skip("-fair-sharing applies to the scenarios that were chosen")
	}
	*fairSharing = "LessThanOrEqualToFinalShare,LessThanInitialShare"
	defer func() { *fairSharing = "" }()
	compare(t, []uint64{9, 10, 11, 12, 13, 14, 15, 16})
}

func kueueSettings() string {
	settings := fmt.Sprintf(`resources:
  excludeResourcePrefixes: [%s]
  transformations: [{input: %s, strategy: Replace, outputs: {%s: 2}}]
`, excluded, transformed, gpu)
	settings += deviceClassMappings
	if *fairSharing != "" {
		settings += "fairSharing: {preemptionStrategies: [" + *fairSharing + "]}\n"
	}
	return settings
}

// kueueConfigMap returns the file that Kueue runs with, as an installation has it.
func (p *controlPlane) kueueConfigMap() *corev1.ConfigMap {
	text, err := os.ReadFile(filepath.Join(p.Dir, "kueue.yaml"))
	must(err)
	return &corev1.ConfigMap{
		ObjectMeta: metav1.ObjectMeta{Namespace: "kueue-system", Name: cluster.KueueConfig},
		Data:       map[string]string{cluster.KueueConfigKey: string(text)},
	}
}

func alwaysQueued() bool { return *forceKueue || *forceContention || *fairSharing != "" }

// addKueueFeatures changes a quarter of the queued scenarios. It draws from a stream of its own.
func (g *generator) addKueueFeatures(seed uint64) {
	defer func(shared *rand.Rand) { g.Rand = shared }(g.Rand)
	g.Rand = rand.New(rand.NewPCG(seed, 'k'))
	if *fairSharing != "" {
		g.addRivals()
	}
	if !g.chance(25) && !*forceKueue {
		return
	}
	switch objects := g.workload(""); {
	case g.chance(25):
		g.addConfiguredResource()
	case len(objects) > 1:
		g.addPodSetGroup()
	case !isA[*corev1.Pod](objects[0]):
		g.addSlices()
	}
}

// changeWorkload changes each object of every submission.
func (g *generator) changeWorkload(change func(object client.Object, meta *metav1.ObjectMeta, spec *corev1.PodSpec)) {
	before := g.workload
	g.workload = func(name string) []client.Object {
		objects := before(name)
		for _, object := range objects {
			if pod, ok := object.(*corev1.Pod); ok {
				change(pod, &pod.ObjectMeta, &pod.Spec)
			} else {
				change(object, &templateOf(object).ObjectMeta, &templateOf(object).Spec)
			}
		}
		return objects
	}
}

func (g *generator) addConfiguredResource() {
	name, offered := pick(g, excluded, transformed), count(pick(g, 1, 2, 4))
	for _, node := range g.nodes {
		node.Status.Allocatable[name], node.Status.Capacity[name] = offered, offered
	}
	g.changeWorkload(func(_ client.Object, _ *metav1.ObjectMeta, spec *corev1.PodSpec) {
		spec.Containers[0].Resources.Limits[name] = count(1)
	})
}

// useTopology gives the flavors of the GPUs a topology, and returns its levels. The same rack may be in two zones.
func (g *generator) useTopology() (levels []string) {
	levels = pick(g, []string{rackLabel, corev1.LabelHostname},
		[]string{corev1.LabelTopologyZone, rackLabel, corev1.LabelHostname})
	topology := &kueue.Topology{ObjectMeta: g.meta("levels")}
	for _, level := range levels {
		topology.Spec.Levels = append(topology.Spec.Levels, kueue.TopologyLevel{NodeLabel: level})
	}
	for _, object := range g.queues {
		if flavor, ok := object.(*kueue.ResourceFlavor); ok && len(flavor.Spec.NodeLabels) > 0 {
			flavor.Spec.TopologyName = new(kueue.TopologyReference(topology.Name))
		}
	}
	g.queues = slices.Insert(g.queues, 0, client.Object(topology))
	// Kueue picks nodes with no regard to these, so the outcome would be chance.
	for _, pod := range g.boundPods {
		pod.Spec.Affinity = nil
	}
	g.changeWorkload(func(_ client.Object, meta *metav1.ObjectMeta, spec *corev1.PodSpec) {
		spec.Affinity.PodAffinity, spec.Affinity.PodAntiAffinity = nil, nil
		spec.TopologySpreadConstraints, spec.Containers[0].Ports = nil, nil
		delete(meta.Annotations, kueue.PodSetRequiredTopologyAnnotation)
		delete(meta.Annotations, kueue.PodSetPreferredTopologyAnnotation)
	})
	return levels
}

func (g *generator) addPodSetGroup() {
	level := pick(g, g.useTopology()...)
	mode := pick(g, kueue.PodSetRequiredTopologyAnnotation, kueue.PodSetRequiredTopologyAnnotation,
		kueue.PodSetPreferredTopologyAnnotation)
	workers := templateOf(g.workload("")[1]).Spec
	g.changeWorkload(func(_ client.Object, meta *metav1.ObjectMeta, spec *corev1.PodSpec) {
		spec.NodeSelector = workers.NodeSelector
		metav1.SetMetaDataAnnotation(meta, mode, level)
		metav1.SetMetaDataAnnotation(meta, kueue.PodSetGroupName, "replica")
	})
}

func (g *generator) addSlices() {
	levels := g.useTopology()
	size, outer := pick(g, 2, 2, 3, 4), g.IntN(len(levels))
	annotations := map[string]string{
		kueue.PodSetSliceRequiredTopologyAnnotation: levels[outer], kueue.PodSetSliceSizeAnnotation: strconv.Itoa(size),
	}
	if outer < len(levels)-1 && g.chance(35) {
		size = 4
		annotations = map[string]string{kueue.PodSetSliceRequiredTopologyConstraintsAnnotation: fmt.Sprintf(
			`[{"topology": %q, "size": 4}, {"topology": %q, "size": 2}]`, levels[outer], levels[len(levels)-1])}
	}
	if g.chance(60) {
		mode := pick(g, kueue.PodSetRequiredTopologyAnnotation, kueue.PodSetPreferredTopologyAnnotation)
		annotations[mode] = pick(g, levels[0], levels[0], pick(g, levels...))
	}
	pods, gpus := int32(size*pick(g, 1, 2, 2)), count(pick(g, 1, 1, 1, 2))
	g.changeWorkload(func(object client.Object, meta *metav1.ObjectMeta, spec *corev1.PodSpec) {
		job := object.(*batchv1.Job)
		job.Spec.Parallelism, job.Spec.Completions = new(pods), new(pods)
		job.Annotations = map[string]string{workload.GangAnnotation: "true"}
		meta.Annotations = annotations
		spec.InitContainers = nil
		spec.Containers[0].Resources = corev1.ResourceRequirements{
			Requests: corev1.ResourceList{}, Limits: corev1.ResourceList{gpu: gpus},
		}
	})
}

// addRivals adds two queues like the workload's to its cohort, with small jobs that borrow, and weighs them all.
func (g *generator) addRivals() {
	own := g.queues[slices.IndexFunc(g.queues, isA[*kueue.ClusterQueue])].(*kueue.ClusterQueue)
	if own.Spec.CohortName == "" {
		own.Spec.CohortName = kueue.CohortReference(g.name + "-root")
	}
	const always, lower = kueue.PreemptionPolicyAny, kueue.PreemptionPolicyLowerPriority
	own.Spec.Preemption = &kueue.ClusterQueuePreemption{
		WithinClusterQueue:  pick(g, kueue.PreemptionPolicyNever, lower),
		ReclaimWithinCohort: pick(g, always, always, lower),
	}
	for i := range 2 {
		g.addRival(fmt.Sprint("rival", i), own)
	}
	for _, object := range g.queues {
		weight := &kueue.FairSharing{Weight: new(resource.MustParse(pick(g, "1", "1", "1", "2", "0.5", "0")))}
		switch object := object.(type) {
		case *kueue.ClusterQueue:
			object.Spec.FairSharing = weight
			g.shrinkGPUQuota(object)
		case *kueue.Cohort:
			object.Spec.FairSharing = weight
		}
	}
	gpus := count(pick(g, 1, 1, 2))
	g.changeWorkload(func(_ client.Object, _ *metav1.ObjectMeta, spec *corev1.PodSpec) {
		spec.Containers[0].Resources.Limits[gpu] = gpus
	})
}

func (g *generator) addRival(name string, own *kueue.ClusterQueue) {
	rival := &kueue.ClusterQueue{ObjectMeta: g.meta(name), Spec: *own.Spec.DeepCopy()}
	rival.Spec.Preemption = nil
	rival.Spec.NamespaceSelector = &metav1.LabelSelector{}
	g.queues = append(g.queues, rival, &kueue.LocalQueue{
		ObjectMeta: g.namespaced(name), Spec: kueue.LocalQueueSpec{ClusterQueue: kueue.ClusterQueueReference(rival.Name)},
	})
	for i := range pick(g, 1, 2, 3) {
		limits := corev1.ResourceList{gpu: count(pick(g, 1, 2, 2))}
		g.addEarlierJob(fmt.Sprint(name, "-", i), rival.Name, pick(g, "low", "normal"), limits, 1)
	}
}

// shrinkGPUQuota makes quota scarcer than nodes, so that shares decide.
func (g *generator) shrinkGPUQuota(queue *kueue.ClusterQueue) {
	for _, group := range queue.Spec.ResourceGroups {
		for _, flavor := range group.Flavors {
			for i := range flavor.Resources {
				if quota := &flavor.Resources[i]; quota.Name == gpu {
					quota.NominalQuota, quota.LendingLimit = count(pick(g, 0, 1, 1, 2)), nil
				}
			}
		}
	}
}
