package gpu

import (
	"strconv"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"

	"github.com/willrun/willrun/internal/cluster"
	"github.com/willrun/willrun/internal/diag"
	"github.com/willrun/willrun/internal/rules"
	"github.com/willrun/willrun/internal/workload"
)

var tinyMemory = &rules.Rule{
	Name: "tiny-memory", Severity: diag.Warning,
	Doc: "A container asks for less memory than any process needs, nearly always through a wrong or missing unit: " +
		"m means thousandths of a byte, and a bare number means bytes.",
	Example: "resources:\n  limits:\n    memory: 512m  # 512Mi",
	CheckPods: func(p *rules.PodPass) {
		for container := range workload.Containers(&p.Set.Template.Spec) {
			checkTinyMemory(p, container, "requests", container.Resources.Requests)
			checkTinyMemory(p, container, "limits", container.Resources.Limits)
		}
	},
}

func checkTinyMemory(p *rules.PodPass, container workload.Container, listName string, list corev1.ResourceList) {
	const least = 4_000_000
	memory := list[corev1.ResourceMemory]
	if memory.Sign() <= 0 || memory.CmpInt64(least) >= 0 {
		return
	}
	at := container.ResourcePath(listName, corev1.ResourceMemory)
	thousandths := memory.MilliValue()
	size := strconv.FormatFloat(float64(thousandths)/1000, 'f', -1, 64)
	finding := p.Report(at, "the memory is %s bytes, which is too little for any process", size).
		Helpf("write the size with the unit Mi or Gi")
	if thousandths%1000 != 0 && thousandths < 1<<20 {
		// 1500m and 1.5 are one quantity, so either may be what is written.
		finding.Helpf("a bare number is bytes, and m means thousandths: did you mean %dMi or %sGi?", thousandths, size)
	}
}

var volumeAboveLimit = &rules.Rule{
	Name: "volume-above-limit", Severity: diag.Warning,
	Doc: "What is written to an emptyDir counts against the pod's ephemeral-storage limit, or with medium: " +
		"Memory against its memory limit. " +
		"With a sizeLimit above that, the pod is evicted or killed before the volume is full.",
	Example: "resources:\n  limits: {memory: 16Gi}\n...\nemptyDir: {medium: Memory, sizeLimit: 32Gi}",
	CheckPods: func(p *rules.PodPass) {
		for i := range p.Set.Pod.Spec.Volumes {
			volume := &p.Set.Pod.Spec.Volumes[i]
			if volume.EmptyDir == nil || volume.EmptyDir.SizeLimit == nil {
				continue
			}
			name, outcome := corev1.ResourceEphemeralStorage, "evicted"
			if volume.EmptyDir.Medium == corev1.StorageMediumMemory {
				name, outcome = corev1.ResourceMemory, "killed"
			} else if volume.EmptyDir.Medium != corev1.StorageMediumDefault {
				continue
			}
			size, limit := cluster.AmountOf(name, *volume.EmptyDir.SizeLimit), podLimit(p.Set.Pod, name)
			if limit.Value > 0 && size.Value > limit.Value {
				p.Report(sizeLimitPath(i), "the volume %q may hold %s, which counts against the pod's %s limit of %s",
					volume.Name, size.Text(), name, limit.Text()).
					Notef("the pod is %s before the volume is full", outcome).Helpf("raise the limit, or lower sizeLimit")
			}
		}
	},
}

// podLimit returns the limit that holds for a whole pod, or 0.
// A container without a memory limit leaves the pod without one.
func podLimit(pod *corev1.Pod, name corev1.ResourceName) cluster.Amount {
	for i := range pod.Spec.Containers {
		if _, ok := pod.Spec.Containers[i].Resources.Limits[name]; !ok && name == corev1.ResourceMemory {
			var own resource.Quantity
			if pod.Spec.Resources != nil {
				own = pod.Spec.Resources.Limits[name]
			}
			return cluster.AmountOf(name, own)
		}
	}
	return cluster.Amount{Name: name, Value: cluster.Limits(pod).Of(name)}
}

var smallRayHead = &rules.Rule{
	Name: "small-ray-head", Severity: diag.Note,
	Doc: "Ray's head runs the cluster's control store and dashboard. " +
		"With under 2G of memory it is soon killed, and the cluster's work is lost with it.",
	Example: "headGroupSpec:\n  template:\n    spec:\n      containers:\n        - resources: {limits: {memory: 1Gi}}",
	CheckPods: func(p *rules.PodPass) {
		if !isRay(p.Pass) || p.Set.Name != "head" || len(p.Set.Pod.Spec.Containers) == 0 {
			return
		}
		head := workload.Container{Container: &p.Set.Pod.Spec.Containers[0]}
		if memory := head.Resources.Limits[corev1.ResourceMemory]; memory.Sign() > 0 && memory.CmpInt64(2e9) < 0 {
			p.Report(requestPath(p.Set, head, corev1.ResourceMemory),
				"Ray's head is limited to %s of memory, and the cluster's work is lost if it runs out", memory.String()).
				Helpf("give it several Gi for anything but a trial")
		}
	},
}
