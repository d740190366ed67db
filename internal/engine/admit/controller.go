package admit

import (
	"cmp"
	"strings"

	appsv1 "k8s.io/api/apps/v1"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/utils/ptr"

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
