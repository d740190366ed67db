//go:build integration

package scenario

import (
	"fmt"
	"maps"
	"strconv"

	appsv1 "k8s.io/api/apps/v1"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/utils/ptr"
	"sigs.k8s.io/controller-runtime/pkg/client"
	kueue "sigs.k8s.io/kueue/apis/kueue/v1beta2"

	"github.com/willrun/willrun/internal/workload"
)

// submissionLabel marks the pods of one submission of the workload.
const submissionLabel = "submission"

func (g *generator) terms(app string) []corev1.PodAffinityTerm {
	term := corev1.PodAffinityTerm{
		TopologyKey:   pick(g, corev1.LabelHostname, corev1.LabelHostname, corev1.LabelTopologyZone),
		LabelSelector: &metav1.LabelSelector{MatchLabels: map[string]string{"app": app, scenarioLabel: g.name}},
	}
	if g.chance(25) {
		term.Namespaces = []string{g.name, otherNamespace}
	}
	return []corev1.PodAffinityTerm{term}
}

// template draws the workload's pod. Each feature has about the given chance in a hundred.
func (g *generator) template(percent int) corev1.PodTemplateSpec {
	resources := corev1.ResourceRequirements{Requests: corev1.ResourceList{}, Limits: corev1.ResourceList{}}
	if g.chance(92) {
		resources.Limits[gpu] = count(pick(g, 1, 1, 2, 2, 2, 4, 4, 8))
	}
	if g.chance(85) {
		amounts := pick(g, resources.Requests, resources.Requests, resources.Limits)
		amounts[corev1.ResourceCPU] = count(pick(g, 1, 1, 2, 2, 4, 6, 8))
	}
	if g.chance(40) {
		resources.Requests[corev1.ResourceMemory] = gibibytes(pick(g, 4, 8, 16))
	}
	if g.chance(2) {
		resources.Requests[corev1.ResourceEphemeralStorage] = gibibytes(pick(g, 0, 10))
	}
	spec := g.podSpec(resources)
	if g.chance(percent) {
		helper := corev1.Container{Name: "helper", Image: "helper:1"}
		helper.Resources.Requests = corev1.ResourceList{corev1.ResourceCPU: count(pick(g, 1, 2, 8))}
		if g.chance(50) {
			helper.RestartPolicy = ptr.To(corev1.ContainerRestartPolicyAlways)
		}
		spec.InitContainers = []corev1.Container{helper}
	}
	if g.chance(percent / 2) {
		spec.RuntimeClassName = ptr.To("sandbox")
	}
	if g.tainted && g.chance(75) {
		spec.Tolerations = []corev1.Toleration{pick(g,
			corev1.Toleration{Key: "dedicated", Operator: corev1.TolerationOpExists},
			corev1.Toleration{Key: "dedicated", Operator: corev1.TolerationOpExists},
			corev1.Toleration{Key: "dedicated", Value: pick(g, g.pools...)},
			corev1.Toleration{Key: "dedicated", Operator: corev1.TolerationOpExists, Effect: corev1.TaintEffectNoSchedule})}
	}
	if g.chance(percent) {
		spec.Containers[0].Ports = []corev1.ContainerPort{{ContainerPort: 8080, HostPort: pick[int32](g, 8080, 8080, 9100)}}
	}
	if g.chance(2 * percent) {
		spec.PriorityClassName = pick(g, "low", "high", "high", "patient")
	}
	g.addNodeChoice(&spec, percent)
	g.addInterPodRules(&spec, percent)
	return corev1.PodTemplateSpec{
		ObjectMeta: metav1.ObjectMeta{Labels: map[string]string{"app": "train", scenarioLabel: g.name}},
		Spec:       spec,
	}
}

func (g *generator) addNodeChoice(spec *corev1.PodSpec, percent int) {
	spec.Affinity = &corev1.Affinity{}
	if g.chance(percent + 5) {
		spec.NodeSelector[poolLabel] = pick(g, append([]string{"b"}, g.pools...)...)
	}
	if g.chance(percent / 2) {
		spec.NodeSelector[corev1.LabelTopologyZone] = pick(g, "east", "west")
	}
	if !g.chance(percent) {
		return
	}
	var selector corev1.NodeSelector
	for range pick(g, 1, 1, 2) {
		requirement := corev1.NodeSelectorRequirement{
			Key:      poolLabel,
			Operator: pick(g, corev1.NodeSelectorOpIn, corev1.NodeSelectorOpNotIn),
			Values:   []string{pick(g, "a", "b")},
		}
		if g.chance(30) {
			requirement.Key, requirement.Values = corev1.LabelTopologyZone, []string{"east"}
		}
		selector.NodeSelectorTerms = append(selector.NodeSelectorTerms, corev1.NodeSelectorTerm{
			MatchExpressions: []corev1.NodeSelectorRequirement{requirement},
		})
	}
	spec.Affinity.NodeAffinity = &corev1.NodeAffinity{RequiredDuringSchedulingIgnoredDuringExecution: &selector}
}

func (g *generator) addInterPodRules(spec *corev1.PodSpec, percent int) {
	if g.chance(percent) {
		spec.Affinity.PodAntiAffinity = &corev1.PodAntiAffinity{
			RequiredDuringSchedulingIgnoredDuringExecution: g.terms(pick(g, "train", "train", "web", "agent")),
		}
	}
	if g.chance(percent / 2) {
		spec.Affinity.PodAffinity = &corev1.PodAffinity{
			RequiredDuringSchedulingIgnoredDuringExecution: g.terms(pick(g, "train", "cache", "agent")),
		}
	}
	if g.chance(percent) {
		term := g.terms(pick(g, "train", "train", "web"))[0]
		spread := corev1.TopologySpreadConstraint{
			MaxSkew:           pick[int32](g, 1, 1, 2),
			TopologyKey:       term.TopologyKey,
			LabelSelector:     term.LabelSelector,
			WhenUnsatisfiable: corev1.DoNotSchedule,
		}
		if g.chance(25) {
			spread.NodeTaintsPolicy = ptr.To(corev1.NodeInclusionPolicyHonor)
		}
		if g.chance(15) {
			spread.MinDomains = ptr.To[int32](3)
		}
		spec.TopologySpreadConstraints = []corev1.TopologySpreadConstraint{spread}
	}
}

// submitted returns the metadata and the template of one submission.
func (g *generator) submitted(
	name string, labels map[string]string, template *corev1.PodTemplateSpec,
) (metav1.ObjectMeta, corev1.PodTemplateSpec) {
	meta, copied := g.namespaced(name), *template.DeepCopy()
	copied.Labels[submissionLabel] = g.name + "-" + name
	maps.Copy(meta.Labels, labels)
	return meta, copied
}

func (g *generator) pod(name string, labels map[string]string, template *corev1.PodTemplateSpec) *corev1.Pod {
	meta, copied := g.submitted(name, labels, template)
	maps.Copy(meta.Labels, copied.Labels)
	meta.Annotations = copied.Annotations
	return &corev1.Pod{ObjectMeta: meta, Spec: copied.Spec}
}

func (g *generator) job(
	name string, labels map[string]string, template *corev1.PodTemplateSpec, pods int32,
) *batchv1.Job {
	meta, copied := g.submitted(name, labels, template)
	return &batchv1.Job{
		ObjectMeta: meta,
		Spec:       batchv1.JobSpec{Parallelism: &pods, Completions: ptr.To(pods), Template: copied},
	}
}

func (g *generator) addPlainWorkload() {
	template := g.template(18)
	pods := pick[int32](g, 1, 1, 2)
	kind := g.IntN(10)
	g.workload = func(name string) []client.Object {
		switch {
		case kind < 6:
			return []client.Object{g.pod(name, nil, &template)}
		case kind < 9:
			return []client.Object{g.job(name, nil, &template, pods)}
		}
		meta, copied := g.submitted(name, nil, &template)
		copied.Spec.RestartPolicy = corev1.RestartPolicyAlways
		selector := &metav1.LabelSelector{MatchLabels: copied.Labels}
		return []client.Object{&appsv1.Deployment{
			ObjectMeta: meta,
			Spec:       appsv1.DeploymentSpec{Replicas: &pods, Selector: selector, Template: copied},
		}}
	}
}

func (g *generator) addQueuedWorkload() {
	queue, topology := g.addQueues()
	labels := map[string]string{workload.PriorityClassLabel: pick(g, "low", "normal", "high", "high")}
	if g.chance(20) {
		clear(labels)
	}
	if queue != "default" {
		labels[workload.QueueLabel] = queue
	}
	template := g.template(7)
	pods := pick[int32](g, 1, 1, 2, 2, 3, 4)
	kind := g.IntN(10)
	if topology && g.chance(75) || g.chance(1) {
		const required, preferred = kueue.PodSetRequiredTopologyAnnotation, kueue.PodSetPreferredTopologyAnnotation
		annotation := pick(g, required, required, preferred)
		template.Annotations = map[string]string{annotation: pick(g, rackLabel, rackLabel, corev1.LabelHostname)}
	}
	// A group is a leader and workers that differ in size and in the nodes that they ask for.
	leader := *template.DeepCopy()
	leader.Spec.Containers[0].Resources = g.template(0).Spec.Containers[0].Resources
	if g.chance(30) {
		leader.Spec.NodeSelector[poolLabel] = pick(g, g.pools...)
	}
	var minPods int32
	if pods > 1 && g.chance(20) {
		minPods = 1 + g.Int32N(pods-1)
	}
	gang := g.chance(60)
	g.workload = func(name string) []client.Object {
		switch {
		case kind == 0:
			return []client.Object{g.pod(name, labels, &template)}
		case kind <= 2 && queue != "default":
			return g.podGroup(name, labels, &leader, &template, min(pods, 2))
		}
		job := g.job(name, labels, &template, pods)
		if minPods > 0 {
			job.Annotations = map[string]string{workload.MinParallelismAnnotation: strconv.Itoa(int(minPods))}
		}
		if gang {
			metav1.SetMetaDataAnnotation(&job.ObjectMeta, workload.GangAnnotation, "true")
		}
		return []client.Object{job}
	}
}

func (g *generator) podGroup(
	name string, labels map[string]string, leader, worker *corev1.PodTemplateSpec, workers int32,
) (group []client.Object) {
	for i := range workers + 1 {
		pod := g.pod(name, labels, worker)
		if i == 0 {
			pod = g.pod(name, labels, leader)
		}
		pod.Labels[workload.PodGroupLabel] = pod.Name
		pod.Name = fmt.Sprintf("%s-%d", pod.Name, i)
		metav1.SetMetaDataAnnotation(&pod.ObjectMeta, workload.PodGroupSizeAnnotation, strconv.Itoa(int(workers)+1))
		group = append(group, pod)
	}
	return group
}
