package armada

import (
	"maps"
	"slices"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/willrun/willrun/internal/apis/armada"
	"github.com/willrun/willrun/internal/apis/nvidia"
	"github.com/willrun/willrun/internal/cluster"
	"github.com/willrun/willrun/internal/diag"
	"github.com/willrun/willrun/internal/rules"
	"github.com/willrun/willrun/internal/workload"
)

// The server accepts what these rules find. The scheduler or the executor then rejects or ignores it.

// forSpecs adapts a check of a job that has a pod spec.
func forSpecs(check func(p *rules.Pass, job *armada.Job, spec *corev1.PodSpec, at *field.Path)) func(*rules.Pass) {
	return forJobs(func(p *rules.Pass, job *armada.Job, at *field.Path) {
		if spec, specAt := job.Request.Spec(at); spec != nil {
			check(p, job, spec, specAt)
		}
	})
}

var unsupportedResource = &rules.Rule{
	Name: "armada-unsupported-resource", Severity: diag.Warning,
	Doc: "A job asks for a resource outside the scheduler's supportedResourceTypes, " +
		"so the scheduler rejects it, unless it is one of the site's floating resources.",
	Example: "requests: {amd.com/gpu: 1}",
	Check: forSpecs(func(p *rules.Pass, _ *armada.Job, spec *corev1.PodSpec, at *field.Path) {
		stated := p.Policy.Armada.Scheduling.SupportedResourceTypes
		supported := []string{"cpu", "memory", "ephemeral-storage", nvidia.GPU}
		if len(stated) > 0 {
			supported = nil
			for _, resourceType := range stated {
				supported = append(supported, string(resourceType.Name))
			}
		}
		isUnsupported := func(name corev1.ResourceName, amount *resource.Quantity) bool {
			return amount.Sign() > 0 && !slices.Contains(supported, string(name))
		}
		for c := range workload.Containers(spec) {
			requests := container{c, c.PathIn(at)}.requests()
			for _, name := range requests.namesWhere(isUnsupported) {
				finding := p.Report(requests.pathOf(name),
					"%s is not in supportedResourceTypes, which has %s, "+
						"so the scheduler rejects the job unless that is a floating resource",
					name, diag.List(supported))
				noteSetting(finding.Suggest(string(name), supported), "scheduling.supportedResourceTypes", len(stated) > 0)
			}
		}
	}),
}

var untrackedLabel = &rules.Rule{
	Name: "armada-untracked-label", Severity: diag.Note,
	Doc: "A job selects nodes by a label outside the executor's trackedNodeLabels, " +
		"or keeps a gang uniform by one outside indexedNodeLabels. " +
		"The scheduler does not see such a label, but nearly every site extends both lists.",
	Example: "nodeSelector:\n  nvidia.com/gpu.product: NVIDIA-H100-80GB-HBM3",
	Check: forSpecs(func(p *rules.Pass, job *armada.Job, spec *corev1.PodSpec, at *field.Path) {
		settings := &p.Policy.Armada
		check := func(at *field.Path, key string) {
			if key != corev1.LabelHostname && key != cluster.ByName && !slices.Contains(settings.TrackedNodeLabels, key) {
				finding := p.Report(at,
					"the scheduler sees the node label %s only if it is in the executor's trackedNodeLabels", key)
				noteSetting(finding, "trackedNodeLabels", settings.TrackedNodeLabels != nil)
			}
		}
		for _, key := range slices.Sorted(maps.Keys(spec.NodeSelector)) {
			check(at.Child("nodeSelector").Key(key), key)
		}
		for _, key := range cluster.AppendKeys(nil, cluster.RequiredNodeAffinity(spec)) {
			check(at.Child("affinity", "nodeAffinity"), key)
		}
		key := job.Request.Annotations[armada.GangUniformity]
		if job.Gang != nil && key != "" && !slices.Contains(settings.Scheduling.IndexedNodeLabels, key) {
			finding := p.Report(annotationPath(armada.JobPath(job.Index), armada.GangUniformity),
				"the scheduler keeps a gang within one %s only if that is in its indexedNodeLabels", key)
			noteSetting(finding, "scheduling.indexedNodeLabels", settings.Scheduling.IndexedNodeLabels != nil)
		}
	}),
}

var portLeftOut = &rules.Rule{
	Name: "armada-port-left-out", Severity: diag.Warning,
	Doc: "An ingress or a service names a port that no container or sidecar declares, or that has a hostPort. " +
		"Armada leaves it out without a word.",
	Example: "services:\n  - ports: [8888] # and no containerPort: 8888",
	Check: forSpecs(func(p *rules.Pass, job *armada.Job, spec *corev1.PodSpec, _ *field.Path) {
		if len(job.Request.Ingress)+len(job.Request.Services) == 0 {
			return
		}
		onHost := declaredPorts(spec)
		check := func(list string, j int, ports []uint32) {
			for k, port := range ports {
				at := armada.JobPath(job.Index).Child(list).Index(j).Child("ports").Index(k)
				if isOnHost, declared := onHost[port]; !declared {
					p.Report(at, "no container or sidecar declares port %d, so Armada leaves it out", port).
						Helpf("add {containerPort: %d} to a container's ports", port)
				} else if isOnHost {
					p.Report(at, "port %d has a hostPort, so Armada leaves it out", port).Helpf("remove the hostPort")
				}
			}
		}
		for j, ingress := range job.Request.Ingress {
			check("ingress", j, ingress.Ports)
		}
		for j, service := range job.Request.Services {
			check("services", j, service.Ports)
		}
	}),
}

// declaredPorts returns the ports of the containers and sidecars, and whether each has a hostPort.
func declaredPorts(spec *corev1.PodSpec) map[uint32]bool {
	onHost := map[uint32]bool{}
	for c := range workload.Containers(spec) {
		if c.Init && !cluster.IsSidecar(c.Container) {
			continue
		}
		for _, port := range c.Ports {
			onHost[uint32(port.ContainerPort)] = port.HostPort > 0
		}
	}
	return onHost
}

var podAffinityIgnored = &rules.Rule{
	Name: "armada-pod-affinity-ignored", Severity: diag.Warning,
	Doc: "A job has pod affinity or anti-affinity, which Armada's scheduler ignores when it chooses the node.",
	Example: "affinity:\n  podAntiAffinity:\n    requiredDuringSchedulingIgnoredDuringExecution:\n" +
		"      - topologyKey: kubernetes.io/hostname",
	Check: forSpecs(func(p *rules.Pass, _ *armada.Job, spec *corev1.PodSpec, at *field.Path) {
		if spec.Affinity == nil {
			return
		}
		if affinity := spec.Affinity.PodAffinity; affinity != nil && affinity.Size() > 0 {
			p.Report(at.Child("affinity", "podAffinity"), "Armada's scheduler ignores pod affinity").
				Helpf("to keep jobs near each other, use a gang with %s", armada.GangUniformity)
		}
		if affinity := spec.Affinity.PodAntiAffinity; affinity != nil && affinity.Size() > 0 {
			p.Report(at.Child("affinity", "podAntiAffinity"), "Armada's scheduler ignores pod anti-affinity")
		}
	}),
}
