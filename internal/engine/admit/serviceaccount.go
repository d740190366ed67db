package admit

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"sync"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/utils/ptr"

	"github.com/willrun/willrun/internal/cluster"
	"github.com/willrun/willrun/internal/workload"
)

const (
	tokenVolumePrefix = "kube-api-access-"
	tokenMountPath    = "/var/run/secrets/kubernetes.io/serviceaccount"
)

// applyServiceAccount mirrors Plugin.Admit, k8s.io/kubernetes@v1.36.3 plugin/pkg/admission/serviceaccount.
func (s *subject) applyServiceAccount(pod *corev1.Pod) {
	spec := &pod.Spec
	spec.ServiceAccountName = cmp.Or(spec.ServiceAccountName, "default")
	spec.DeprecatedServiceAccount = spec.ServiceAccountName
	view := s.request.Cluster.Unrecorded()
	account, _ := cluster.Get[corev1.ServiceAccount](view, pod.Namespace, spec.ServiceAccountName)
	automount := spec.AutomountServiceAccountToken
	if account == nil {
		s.doubt("its ServiceAccount is not known", "spec imagePullSecrets +")
	} else {
		automount = cmp.Or(automount, account.AutomountServiceAccountToken)
		if len(spec.ImagePullSecrets) == 0 {
			spec.ImagePullSecrets = account.ImagePullSecrets
		}
	}
	if !ptr.Deref(automount, true) {
		return
	}
	var added []string
	volume := tokenVolume()
	for container := range workload.Containers(spec) {
		mounts := &container.VolumeMounts
		if !slices.ContainsFunc(*mounts, func(m corev1.VolumeMount) bool { return m.MountPath == tokenMountPath }) {
			list := "containers"
			if container.Init {
				list = "initContainers"
			}
			added = append(added, fmt.Sprint("spec ", list, " ", container.Index, " volumeMounts ", len(*mounts)))
			*mounts = append(*mounts, corev1.VolumeMount{Name: volume.Name, ReadOnly: true, MountPath: tokenMountPath})
		}
	}
	if added == nil {
		return
	}
	added = append(added, "spec volumes "+strconv.Itoa(len(spec.Volumes)))
	spec.Volumes = append(spec.Volumes, *volume)
	if account == nil && automount == nil {
		s.doubt("its ServiceAccount is not known, and may turn the token off", added...)
	}
}

var tokenVolume = sync.OnceValue(func() *corev1.Volume {
	namespaceFile := corev1.DownwardAPIVolumeFile{
		Path: "namespace", FieldRef: &corev1.ObjectFieldSelector{APIVersion: "v1", FieldPath: "metadata.namespace"},
	}
	return &corev1.Volume{Name: tokenVolumePrefix + "x7b2k", VolumeSource: corev1.VolumeSource{
		Projected: &corev1.ProjectedVolumeSource{
			DefaultMode: new(corev1.ProjectedVolumeSourceDefaultMode),
			Sources: []corev1.VolumeProjection{
				{ServiceAccountToken: &corev1.ServiceAccountTokenProjection{Path: "token", ExpirationSeconds: new(int64(3607))}},
				{ConfigMap: &corev1.ConfigMapProjection{
					LocalObjectReference: corev1.LocalObjectReference{Name: "kube-root-ca.crt"},
					Items:                []corev1.KeyToPath{{Key: "ca.crt", Path: "ca.crt"}},
				}},
				{DownwardAPI: &corev1.DownwardAPIProjection{Items: []corev1.DownwardAPIVolumeFile{namespaceFile}}},
			},
		},
	}}
})

// withoutToken takes out the volume that the ServiceAccount plugin adds, unless the author wrote one like it.
func withoutToken(spec, written *corev1.PodSpec) {
	isAdded := func(name string) bool {
		return strings.HasPrefix(name, tokenVolumePrefix) &&
			!slices.ContainsFunc(written.Volumes, func(v corev1.Volume) bool { return v.Name == name })
	}
	spec.Volumes = slices.DeleteFunc(spec.Volumes, func(v corev1.Volume) bool { return isAdded(v.Name) })
	for c := range workload.Containers(spec) {
		c.VolumeMounts = slices.DeleteFunc(c.VolumeMounts, func(m corev1.VolumeMount) bool { return isAdded(m.Name) })
	}
}
