package admit

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"sync"

	appsv1 "k8s.io/api/apps/v1"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	nodev1 "k8s.io/api/node/v1"
	schedulingv1 "k8s.io/api/scheduling/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/utils/ptr"

	"github.com/willrun/willrun/internal/cluster"
	"github.com/willrun/willrun/internal/engine/admit/celeval"
	"github.com/willrun/willrun/internal/engine/admit/defaults"
	"github.com/willrun/willrun/internal/kinds"
	"github.com/willrun/willrun/internal/workload"
)

// controller is what the maker of a kind's pods adds to their template.
type controller struct {
	// apiVersion and kind are those of the pods' owner, which is the object itself where direct is set.
	apiVersion, kind string
	direct           bool
	// labels have generated values. fields are patterns for what else it may add.
	labels, fields []string
}

var (
	jobLabels = []string{batchv1.ControllerUidLabel, batchv1.JobNameLabel, "controller-uid", "job-name"}
	// An indexed Job adds these.
	jobFields = []string{
		"metadata labels +job-completion-index", "metadata annotations +job-completion-index", "spec hostname",
		"spec containers * env +", "spec initContainers * env +",
	}
	operatorFields = []string{
		"metadata labels +", "metadata annotations +", "spec hostname", "spec subdomain", "spec restartPolicy",
		"spec schedulerName", "spec serviceAccountName", "spec serviceAccount", "spec affinity", "spec volumes +",
		"spec initContainers +", "spec schedulingGates +", "spec containers * env +", "spec containers * ports +",
		"spec containers * volumeMounts +", "spec containers * command", "spec containers * args",
		"spec containers * readinessProbe", "spec containers * livenessProbe", "spec containers * startupProbe",
	}
	controllers = map[string]controller{
		"Job":                   {"batch/v1", "Job", true, jobLabels, nil},
		"CronJob":               {"batch/v1", "Job", false, jobLabels, nil},
		"Deployment":            {"apps/v1", "ReplicaSet", false, []string{appsv1.DefaultDeploymentUniqueLabelKey}, nil},
		"ReplicaSet":            {"apps/v1", "ReplicaSet", true, nil, nil},
		"ReplicationController": {"v1", "ReplicationController", true, nil, nil},
		"StatefulSet": {
			"apps/v1", "StatefulSet", true,
			[]string{appsv1.ControllerRevisionHashLabelKey, appsv1.StatefulSetPodNameLabel, appsv1.PodIndexLabel},
			[]string{"spec hostname", "spec subdomain", "spec volumes +"},
		},
		"DaemonSet": {
			"apps/v1", "DaemonSet", true, []string{appsv1.ControllerRevisionHashLabelKey, "pod-template-generation"},
			[]string{"spec tolerations +", "spec affinity"},
		},
	}
)

// controllerOf returns what makes an object's pods. Of an operator, the owner that it gives them is not known.
func controllerOf(r *request) controller {
	c, ok := controllers[r.Kind.Kind]
	if !ok || !r.Kind.Is(kinds.Builtin) {
		return controller{fields: operatorFields}
	}
	var job *batchv1.JobSpec
	switch object := r.Object.(type) {
	case *batchv1.Job:
		job = &object.Spec
	case *batchv1.CronJob:
		job = &object.Spec.JobTemplate.Spec
	default:
		return c
	}
	if ptr.Deref(job.ManualSelector, false) {
		c.labels = nil
	}
	if ptr.Deref(job.CompletionMode, "") == batchv1.IndexedCompletion {
		c.fields = jobFields
	}
	return c
}

// placeholderUID stands for that of an owner which does not exist yet.
const placeholderUID = "00000000-0000-4000-8000-000000000000"

// adopt gives a pod the name, labels and owner that the controller would. It returns the patterns of what is generated.
func (c controller) adopt(pod *corev1.Pod, object kinds.Object) (generated []string) {
	name := cmp.Or(object.GetName(), strings.TrimSuffix(object.GetGenerateName(), "-"), workload.GeneratedValue)
	pod.Name, pod.GenerateName, pod.OwnerReferences = "", name+"-", nil
	generated = []string{"metadata name", "metadata generateName", "metadata finalizers"}
	pod.Labels = labels.Merge(pod.Labels, nil)
	for _, key := range c.labels {
		pod.Labels[key] = cmp.Or(pod.Labels[key], workload.GeneratedValue)
	}
	for key, value := range pod.Labels {
		if value == workload.GeneratedValue {
			generated = append(generated, "metadata labels "+key)
		}
	}
	if c.kind == "" {
		pod.OwnerReferences = []metav1.OwnerReference{{Name: name, UID: placeholderUID}}
		return append(generated, "metadata ownerReferences *")
	}
	pod.OwnerReferences = []metav1.OwnerReference{{
		APIVersion: c.apiVersion, Kind: c.kind, Name: name, UID: placeholderUID,
		Controller: new(true), BlockOwnerDeletion: new(true),
	}}
	if !c.direct || object.GetName() == "" {
		generated = append(generated, "metadata ownerReferences * name")
	}
	return append(generated, "metadata ownerReferences * uid")
}

// podView returns the set's pod as policies get it: with its controller's additions, every default, and the work of
// the plugins that bear on no other stage.
func (s *subject) podView(unknown celeval.Mask) (map[string]any, celeval.Mask) {
	r, pod := s.request, s.set.Pod.DeepCopy()
	pod.SetGroupVersionKind(s.kind.GroupVersionKind)
	var generated []string
	if s.isTemplated() {
		c := controllerOf(r)
		generated = c.adopt(pod, r.Object)
		s.doubt("its controller adds to the pods", c.fields...)
	} else if s.name == "" {
		generated = append(generated, "metadata name")
	}
	defaults.Apply(pod)
	pod.Spec.Tolerations = withDefaultTolerations(pod.Spec.Tolerations)
	s.applyServiceAccount(pod)
	generated = append(generated, s.completePriority(&pod.Spec)...)
	s.doubtPlugins(pod)
	generated = append(generated, s.applyQueue(pod)...)
	return toJSONForm(pod), slices.Concat(unknown, celeval.NewMask(generated...))
}

// completePriority states the priority of a pod without a class, which the other stages leave unset.
func (s *subject) completePriority(spec *corev1.PodSpec) (unknown []string) {
	if !s.set.PriorityKnown() {
		return []string{"spec priority", "spec preemptionPolicy"}
	}
	if spec.PriorityClassName == "" && !cluster.Known[schedulingv1.PriorityClass](s.request.Cluster, "") {
		s.doubt("a default PriorityClass may apply", "spec priorityClassName", "spec priority", "spec preemptionPolicy")
	}
	spec.Priority = cmp.Or(spec.Priority, new(int32(0)))
	spec.PreemptionPolicy = cmp.Or(spec.PreemptionPolicy, new(corev1.PreemptLowerPriority))
	return nil
}

// doubtPlugins records what the built-in plugins may do beyond what the pod shows.
func (s *subject) doubtPlugins(pod *corev1.Pod) {
	r := s.request
	view := r.Cluster.Unrecorded()
	if !cluster.Known[corev1.LimitRange](view, r.Namespace) {
		s.doubt("a LimitRange may give the containers defaults", "spec * * resources requests +",
			"spec * * resources limits +")
	}
	if len(view.Objects(kinds.For[corev1.LimitRange](), r.Namespace)) > 0 {
		s.doubt("LimitRanger marks the pod", "metadata annotations +kubernetes.io/limit-ranger")
	}
	if pod.Spec.RuntimeClassName != nil && !cluster.Known[nodev1.RuntimeClass](view, "") {
		s.doubt("its RuntimeClass is not known", "spec overhead", "spec nodeSelector +", "spec tolerations +")
	}
	if r.Policy.Kubernetes.ExtendedResourceToleration == nil && view.Provider == "" &&
		slices.ContainsFunc(s.set.Requests, func(a cluster.Amount) bool { return cluster.IsExtended(a.Name) }) {
		s.doubt("the plugin ExtendedResourceToleration may be on", "spec tolerations +")
	}
	if onOpenShift(view, s.namespace) {
		s.doubt("OpenShift's security context constraints change the pod", "spec securityContext",
			"spec * * securityContext", "metadata annotations +openshift.io/")
	}
	for i, volume := range pod.Spec.Volumes {
		if !defaults.CoversVolume(&volume.VolumeSource) {
			s.doubt("the defaults of volume "+volume.Name+" are not known", "spec volumes "+strconv.Itoa(i)+" ?")
		}
	}
}

// withDefaultTolerations mirrors Plugin.Admit, k8s.io/kubernetes@v1.36.3 plugin/pkg/admission/defaulttolerationseconds.
func withDefaultTolerations(tolerations []corev1.Toleration) []corev1.Toleration {
	for _, key := range []string{corev1.TaintNodeNotReady, corev1.TaintNodeUnreachable} {
		if !slices.ContainsFunc(tolerations, func(t corev1.Toleration) bool {
			return (t.Key == key || t.Key == "") && (t.Effect == corev1.TaintEffectNoExecute || t.Effect == "")
		}) {
			tolerations = append(slices.Clip(tolerations), corev1.Toleration{
				Key: key, Operator: corev1.TolerationOpExists, Effect: corev1.TaintEffectNoExecute,
				TolerationSeconds: new(int64(300)),
			})
		}
	}
	return tolerations
}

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
