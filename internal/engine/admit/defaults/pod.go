package defaults

import (
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"

	"github.com/willrun/willrun/internal/cluster"
	"github.com/willrun/willrun/internal/workload"
)

// CoversVolume is false for the few sources whose own defaults are left out.
func CoversVolume(source *corev1.VolumeSource) bool {
	return source.AzureDisk == nil && source.ISCSI == nil && source.RBD == nil && source.ScaleIO == nil
}

// pod adds what a Pod gets and a template does not.
func pod(pod *corev1.Pod) {
	spec := &pod.Spec
	cluster.DefaultRequests(spec)
	pointer(&spec.EnableServiceLinks, corev1.DefaultEnableServiceLinks)
	for container := range workload.Containers(spec) {
		for i := 0; spec.HostNetwork && i < len(container.Ports); i++ {
			value(&container.Ports[i].HostPort, container.Ports[i].ContainerPort)
		}
	}
	podSpec(spec)
}

func podSpec(spec *corev1.PodSpec) {
	value(&spec.ServiceAccountName, spec.DeprecatedServiceAccount)
	spec.DeprecatedServiceAccount = spec.ServiceAccountName
	value(&spec.DNSPolicy, corev1.DNSClusterFirst)
	value(&spec.RestartPolicy, corev1.RestartPolicyAlways)
	value(&spec.SchedulerName, corev1.DefaultSchedulerName)
	pointer(&spec.SecurityContext, corev1.PodSecurityContext{})
	pointer(&spec.TerminationGracePeriodSeconds, corev1.DefaultTerminationGracePeriodSeconds)
	for c := range workload.Containers(spec) {
		container(c.Container)
	}
	for i := range spec.Volumes {
		volume(&spec.Volumes[i].VolumeSource)
	}
}

func container(c *corev1.Container) {
	value(&c.ImagePullPolicy, pullPolicy(c.Image))
	value(&c.TerminationMessagePath, corev1.TerminationMessagePathDefault)
	value(&c.TerminationMessagePolicy, corev1.TerminationMessageReadFile)
	for i := range c.Ports {
		value(&c.Ports[i].Protocol, corev1.ProtocolTCP)
	}
	for _, variable := range c.Env {
		if from := variable.ValueFrom; from != nil {
			fieldRef(from.FieldRef)
			if from.FileKeyRef != nil {
				pointer(&from.FileKeyRef.Optional, false)
			}
		}
	}
	for _, list := range []corev1.ResourceList{c.Resources.Requests, c.Resources.Limits} {
		for name, quantity := range list {
			quantity.RoundUp(resource.Milli)
			list[name] = quantity
		}
	}
	for _, p := range []*corev1.Probe{c.LivenessProbe, c.ReadinessProbe, c.StartupProbe} {
		if p != nil {
			probe(p)
		}
	}
	if c.Lifecycle != nil {
		for _, handler := range []*corev1.LifecycleHandler{c.Lifecycle.PostStart, c.Lifecycle.PreStop} {
			if handler != nil {
				httpGet(handler.HTTPGet)
			}
		}
	}
}

func pullPolicy(image string) corev1.PullPolicy {
	name, _, hasDigest := strings.Cut(image, "@")
	_, tag, hasTag := strings.Cut(name[strings.LastIndex(name, "/")+1:], ":")
	if tag == "latest" || image != "" && !hasTag && !hasDigest {
		return corev1.PullAlways
	}
	return corev1.PullIfNotPresent
}

func probe(p *corev1.Probe) {
	value(&p.TimeoutSeconds, 1)
	value(&p.PeriodSeconds, 10)
	value(&p.SuccessThreshold, 1)
	value(&p.FailureThreshold, 3)
	httpGet(p.HTTPGet)
	if p.GRPC != nil {
		pointer(&p.GRPC.Service, "")
	}
}

func httpGet(action *corev1.HTTPGetAction) {
	if action != nil {
		value(&action.Path, "/")
		value(&action.Scheme, corev1.URISchemeHTTP)
	}
}

func fieldRef(selector *corev1.ObjectFieldSelector) {
	if selector != nil {
		value(&selector.APIVersion, "v1")
	}
}

func volume(source *corev1.VolumeSource) {
	switch {
	case *source == corev1.VolumeSource{}:
		source.EmptyDir = &corev1.EmptyDirVolumeSource{}
	case source.HostPath != nil:
		pointer(&source.HostPath.Type, corev1.HostPathUnset)
	case source.Secret != nil:
		pointer(&source.Secret.DefaultMode, corev1.SecretVolumeSourceDefaultMode)
	case source.ConfigMap != nil:
		pointer(&source.ConfigMap.DefaultMode, corev1.ConfigMapVolumeSourceDefaultMode)
	case source.DownwardAPI != nil:
		pointer(&source.DownwardAPI.DefaultMode, corev1.DownwardAPIVolumeSourceDefaultMode)
		downwardFiles(source.DownwardAPI.Items)
	case source.Projected != nil:
		pointer(&source.Projected.DefaultMode, corev1.ProjectedVolumeSourceDefaultMode)
		for _, projection := range source.Projected.Sources {
			if projection.DownwardAPI != nil {
				downwardFiles(projection.DownwardAPI.Items)
			}
			if projection.ServiceAccountToken != nil {
				pointer(&projection.ServiceAccountToken.ExpirationSeconds, 3600)
			}
		}
	case source.Ephemeral != nil && source.Ephemeral.VolumeClaimTemplate != nil:
		pointer(&source.Ephemeral.VolumeClaimTemplate.Spec.VolumeMode, corev1.PersistentVolumeFilesystem)
	case source.Image != nil:
		value(&source.Image.PullPolicy, pullPolicy(source.Image.Reference))
	}
}

func downwardFiles(files []corev1.DownwardAPIVolumeFile) {
	for _, file := range files {
		fieldRef(file.FieldRef)
	}
}
