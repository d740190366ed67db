//go:build integration

package karpenter

import (
	"slices"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/utils/ptr"

	"github.com/willrun/willrun/internal/kinds"
)

// workload returns what willrun is asked about.
func (s *scenario) workload() kinds.Object {
	meta := metav1.ObjectMeta{Name: "train", Namespace: metav1.NamespaceDefault, Labels: s.pod.Labels}
	if s.pods == 1 {
		return &corev1.Pod{TypeMeta: typeMeta("v1", "Pod"), ObjectMeta: meta, Spec: s.pod.Spec}
	}
	meta.Annotations = map[string]string{"willrun.dev/gang": "true"}
	pods := ptr.To(int32(s.pods))
	return &batchv1.Job{
		TypeMeta: typeMeta("batch/v1", "Job"), ObjectMeta: meta,
		Spec: batchv1.JobSpec{Parallelism: pods, Completions: pods, Template: s.pod},
	}
}

func (g *generator) podSpec(resources corev1.ResourceRequirements) corev1.PodSpec {
	return corev1.PodSpec{
		Containers:   []corev1.Container{{Name: "main", Image: "trainer:1", Resources: resources}},
		NodeSelector: map[string]string{scenarioLabel: g.name},
	}
}

func requiring(nodes *corev1.NodeSelector) *corev1.Affinity {
	return &corev1.Affinity{NodeAffinity: &corev1.NodeAffinity{RequiredDuringSchedulingIgnoredDuringExecution: nodes}}
}

func (g *generator) addWorkload() {
	g.pod.Labels = map[string]string{scenarioLabel: g.name}
	g.pod.Spec = g.podSpec(corev1.ResourceRequirements{Requests: g.requests(), Limits: g.devices()})
	spec := &g.pod.Spec
	spec.RestartPolicy = corev1.RestartPolicyNever
	if g.chance(8) {
		spec.Containers[0].Ports = []corev1.ContainerPort{{ContainerPort: 9100, HostPort: 9100}}
	}
	for _, pool := range g.pools {
		for _, taint := range pool.Spec.Template.Spec.Taints {
			if g.chance(90) {
				spec.Tolerations = append(spec.Tolerations, g.toleration(taint))
			}
		}
	}
	g.addSelectors()
	if g.chance(10) {
		g.addVolume()
	}
	if g.pods > 1 && g.chance(30) {
		g.keepApart()
	}
}

// requests are mostly small, or else fill the target to the last unit, or one more.
func (g *generator) requests() corev1.ResourceList {
	cpu, memory := int(g.target.allocatable.Cpu().MilliValue()), g.target.mebibytes()
	cpuLeft, memoryLeft := cpu, memory
	for _, daemonSet := range g.daemonSets {
		resources := daemonSet.Spec.Template.Spec.Containers[0].Resources
		cpuLeft -= int(resources.Requests.Cpu().MilliValue() + resources.Limits.Cpu().MilliValue())
		memoryLeft -= int(resources.Requests.Memory().Value()+resources.Limits.Memory().Value()) >> 20
	}
	cpus, mebis, disk := cpuLeft/g.perNode/pick(g, 2, 4), memoryLeft/g.perNode/pick(g, 2, 4), 1024
	switch draw := g.IntN(100); {
	case draw < 40:
		cpus = pick(g, cpuLeft, cpuLeft, cpu)/g.perNode + pick(g, 0, 0, 1)
	case draw < 55:
		// Between allocatable and nominal memory, AWS's provider corrects its estimate from real nodes.
		mebis = pick(g, memoryLeft, memoryLeft, g.target.number(memoryLabel)+1) / g.perNode
	case draw < 62:
		disk = g.target.has(corev1.ResourceEphemeralStorage)>>20/g.perNode + pick(g, 0, 0, 1)
	}
	// No DaemonSet asks for disk, so the disk that a NodeClaim asks for tells how many pods it is for.
	return corev1.ResourceList{
		corev1.ResourceCPU: millicores(cpus), corev1.ResourceMemory: mebibytes(mebis),
		corev1.ResourceEphemeralStorage: mebibytes(disk),
	}
}

func (g *generator) devices() corev1.ResourceList {
	limits := corev1.ResourceList{}
	ask := func(name corev1.ResourceName, has int) {
		limits[name] = count(max(1, has/g.perNode+pick(g, 0, 0, 0, 0, 0, -1, -2, 1)))
	}
	for _, name := range []corev1.ResourceName{gpu, "amd.com/gpu", "aws.amazon.com/neuron"} {
		if has := g.target.has(name); has > 0 && g.chance(90) {
			ask(name, has)
		}
	}
	switch draw := g.IntN(100); {
	case draw < 7:
		name, amount := pick(g, gpu, "nvidia.com/mig-1g.10gb", "example.com/fpga"), pick(g, 4, 7, 16)
		if g.chance(85) {
			g.addOverlay(name, amount)
		}
		ask(name, amount)
	case draw < 12:
		name := pick(g, gpu, "vpc.amazonaws.com/efa")
		ask(name, g.target.has(name))
	}
	return limits
}

func (g *generator) toleration(taint corev1.Taint) corev1.Toleration {
	if g.chance(10) {
		return pick(g,
			corev1.Toleration{Key: taint.Key, Value: "other"},
			corev1.Toleration{Key: taint.Key, Value: taint.Value, Effect: corev1.TaintEffectNoSchedule})
	}
	return pick(g,
		corev1.Toleration{Key: taint.Key, Operator: corev1.TolerationOpExists},
		corev1.Toleration{Key: taint.Key, Value: taint.Value, Effect: taint.Effect})
}

// addSelectors names no label in both the selector and a term. Karpenter reads a pod's contradiction as
// DoesNotExist, and may then start a node that the scheduler would not use.
func (g *generator) addSelectors() {
	spec := &g.pod.Spec
	for _, key := range g.podLabels(pick(g, 0, 0, 1, 1, 2)) {
		value, has := g.target.labels[key]
		if g.chance(8) {
			value, has = pick(g, valuesOf(key)...), true
		}
		if has {
			spec.NodeSelector[key] = value
		}
	}
	switch draw := g.IntN(100); {
	case draw < 40:
		var terms [][]corev1.NodeSelectorRequirement
		for range pick(g, 1, 1, 2, 3) {
			if term := g.term(); len(term) > 0 {
				terms = append(terms, term)
			}
		}
		if len(terms) > 0 {
			spec.Affinity = requiring(anyOf(terms...))
		}
	case draw < 42:
		spec.Affinity = requiring(&corev1.NodeSelector{NodeSelectorTerms: []corev1.NodeSelectorTerm{{
			MatchFields: []corev1.NodeSelectorRequirement{g.byName("metadata.name")},
		}}})
	case draw < 44:
		spec.Affinity = requiring(anyOf([]corev1.NodeSelectorRequirement{g.byName(corev1.LabelHostname)}))
	case draw < 50:
		spec.NodeSelector[poolLabel] = pick(g, g.pools...).Name
	case draw < 56:
		spec.NodeSelector[corev1.LabelOSStable] = pick(g, "linux", "linux", "linux", "windows")
	case draw < 58:
		spec.NodeSelector[capacityTypeLabel] = "reserved"
	case draw < 61:
		spec.NodeSelector["beta.kubernetes.io/arch"] = pick(g, "amd64", g.target.labels[corev1.LabelArchStable], "arm64")
	case draw < 65:
		spec.Affinity = &corev1.Affinity{NodeAffinity: &corev1.NodeAffinity{
			PreferredDuringSchedulingIgnoredDuringExecution: []corev1.PreferredSchedulingTerm{
				{Weight: 1, Preference: corev1.NodeSelectorTerm{MatchExpressions: g.term()}},
			},
		}}
	}
}

func (g *generator) byName(key string) corev1.NodeSelectorRequirement {
	return expression(key, pick(g, corev1.NodeSelectorOpIn, corev1.NodeSelectorOpNotIn), "gone")
}

// podLabels returns some labels to select by. A custom one is mostly one that the first pool defines.
func (g *generator) podLabels(n int) []string {
	keys, template := g.nodeLabels(n), &g.pools[0].Spec.Template
	for _, key := range customLabels {
		defined := template.Metadata.Labels[key] != "" ||
			slices.ContainsFunc(template.Spec.Requirements, func(r requirement) bool { return r.Key == key })
		if defined && g.chance(25) || g.chance(2) {
			keys = append(keys, key)
		}
	}
	return keys
}

func (g *generator) term() (term []corev1.NodeSelectorRequirement) {
	for _, key := range g.podLabels(1 + g.IntN(2)) {
		if _, selected := g.pod.Spec.NodeSelector[key]; !selected {
			term = append(term, g.about(g.target, key, g.chance(80), false))
		}
	}
	return term
}

// addVolume mounts a claim that is bound to a volume in one zone.
func (g *generator) addVolume() {
	size := corev1.ResourceList{corev1.ResourceStorage: mebibytes(1024)}
	modes := []corev1.PersistentVolumeAccessMode{corev1.ReadWriteMany}
	zone := pick(g, g.target.labels[zoneLabel], pick(g, zones...))
	claim := &corev1.PersistentVolumeClaim{
		TypeMeta: typeMeta("v1", "PersistentVolumeClaim"), ObjectMeta: g.namespaced("data"),
		Status: corev1.PersistentVolumeClaimStatus{Phase: corev1.ClaimBound},
	}
	claim.Annotations = map[string]string{"pv.kubernetes.io/bind-completed": "yes"}
	claim.Spec = corev1.PersistentVolumeClaimSpec{
		AccessModes: modes, Resources: corev1.VolumeResourceRequirements{Requests: size}, VolumeName: claim.Name,
	}
	g.storage = append(g.storage, claim, &corev1.PersistentVolume{
		TypeMeta: typeMeta("v1", "PersistentVolume"), ObjectMeta: g.meta("data"),
		Spec: corev1.PersistentVolumeSpec{
			AccessModes: modes, Capacity: size,
			ClaimRef: &corev1.ObjectReference{Namespace: claim.Namespace, Name: claim.Name},
			PersistentVolumeSource: corev1.PersistentVolumeSource{
				NFS: &corev1.NFSVolumeSource{Server: "files.example.com", Path: "/data"},
			},
			NodeAffinity: &corev1.VolumeNodeAffinity{Required: anyOf([]corev1.NodeSelectorRequirement{in(zoneLabel, zone)})},
		},
	})
	g.pod.Spec.Volumes = []corev1.Volume{{Name: "data", VolumeSource: corev1.VolumeSource{
		PersistentVolumeClaim: &corev1.PersistentVolumeClaimVolumeSource{ClaimName: claim.Name},
	}}}
	g.pod.Spec.Containers[0].VolumeMounts = []corev1.VolumeMount{{Name: "data", MountPath: "/data"}}
}

// keepApart spreads the gang's pods over nodes or zones.
func (g *generator) keepApart() {
	spec, own := &g.pod.Spec, &metav1.LabelSelector{MatchLabels: g.pod.Labels}
	if g.chance(35) {
		spec.TopologySpreadConstraints = []corev1.TopologySpreadConstraint{{
			MaxSkew: pick[int32](g, 1, 1, 2), TopologyKey: zoneLabel,
			WhenUnsatisfiable: corev1.DoNotSchedule, LabelSelector: own,
		}}
		return
	}
	if spec.Affinity == nil {
		spec.Affinity = &corev1.Affinity{}
	}
	spec.Affinity.PodAntiAffinity = &corev1.PodAntiAffinity{
		RequiredDuringSchedulingIgnoredDuringExecution: []corev1.PodAffinityTerm{
			{LabelSelector: own, TopologyKey: pick(g, corev1.LabelHostname, corev1.LabelHostname, zoneLabel)},
		},
	}
}
