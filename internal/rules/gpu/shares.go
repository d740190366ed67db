package gpu

import (
	"cmp"

	corev1 "k8s.io/api/core/v1"

	"github.com/willrun/willrun/internal/apis/hami"
	"github.com/willrun/willrun/internal/apis/kai"
	"github.com/willrun/willrun/internal/apis/nvidia"
	"github.com/willrun/willrun/internal/cluster"
	"github.com/willrun/willrun/internal/diag"
	"github.com/willrun/willrun/internal/models"
	"github.com/willrun/willrun/internal/rules"
)

// resource returns the name of the GPUs that the container gets, or gets parts of, or "".
func (h host) resource() corev1.ResourceName {
	if h.fraction() != nil {
		return nvidia.GPU
	}
	name, _ := sumRequests(h.container.Container, cluster.IsGPU)
	return name
}

// fraction returns what KAI gives the container, or nil. The first container has it, unless the pod names another.
func (h host) fraction() *kai.Fraction {
	pod := h.set.Pod
	fraction, _ := kai.FractionOf(pod.Annotations)
	if fraction == nil || usesGPUs(h.container.Container) {
		return nil
	}
	holder := cmp.Or(fraction.Container, pod.Annotations[kai.ContainerAnnotation], pod.Spec.Containers[0].Name)
	if h.container.Name != holder {
		return nil
	}
	return fraction
}

// partOf cuts a GPU down to what the container asks of KAI, or of HAMi, which then shows it a GPU of that size.
func (h host) partOf(p *rules.Pass, o offer) offer {
	bytes := func(size cluster.ShareSize) float64 {
		return cmp.Or(float64(size.Memory)*models.MiB, size.MemoryPercent*o.Memory/100)
	}
	if fraction := h.fraction(); fraction != nil {
		o.Limit, o.Part = bytes(cluster.KAIShareSize(fraction)), models.Fraction
		return o
	}
	installed := h.hami(p)
	size := cluster.HAMiRequest(h.container.Container, &installed.Settings).ShareSize
	if size.MemoryPercent < 100 && (!installed.SettingsAssumed || !size.IsTiny()) {
		o.Memory, o.Part = bytes(size), models.MemoryShare
	}
	return o
}

// hami returns the settings by which the container's limits are read as a share.
func (h host) hami(p *rules.Pass) *cluster.HAMi {
	if installed := cluster.HAMiOf(p.Cluster); installed != nil && h.set.Shares != nil {
		return installed
	}
	return &cluster.HAMi{Settings: hami.Shipped(), SettingsAssumed: true}
}

// endSharing says what it takes for the container to get all the memory of its GPUs, or "" where it has that.
func (h host) endSharing(p *rules.Pass) string {
	if fraction := h.fraction(); fraction != nil {
		return "remove the annotation " + fraction.Annotation
	}
	if h.partOf(p, offer{}).Part != models.MemoryShare {
		return ""
	}
	settings := &h.hami(p).Settings
	var limits, steps []string
	for _, name := range []corev1.ResourceName{settings.Memory, settings.MemoryPercent} {
		if _, has := h.container.Resources.Limits[name]; has {
			limits = append(limits, string(name))
		}
	}
	if len(limits) > 0 {
		steps = append(steps, "remove "+diag.List(limits))
	}
	// With no limit, the container would get the default share.
	if settings.DefaultMemory > 0 {
		steps = append(steps, "set "+string(settings.MemoryPercent)+": 100")
	}
	return diag.List(steps)
}
