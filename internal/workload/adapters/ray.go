package adapters

import (
	"cmp"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/util/validation/field"
	"k8s.io/utils/ptr"

	"github.com/willrun/willrun/internal/apis/ray"
	"github.com/willrun/willrun/internal/cluster"
	"github.com/willrun/willrun/internal/diag"
	"github.com/willrun/willrun/internal/kinds"
	"github.com/willrun/willrun/internal/workload"
)

// raySchedulerLabels are what KubeRay reads when it is set up with a batch scheduler, and that scheduler's name.
var raySchedulerLabels = [][2]string{
	{"volcano.sh/queue-name", "volcano"}, {"kai.scheduler/queue", "kai-scheduler"},
	{"yunikorn.apache.org/app-id", "yunikorn"},
}

func fromRayCluster(object *ray.Cluster, _ workload.Context) *workload.Workload {
	w := rayPods(object)
	w.Owns = labeled(ray.ClusterLabel, object.Name)
	for _, set := range w.Sets {
		set.Labels[ray.ClusterLabel] = object.Name
	}
	return w
}

func fromRayService(object *ray.Service, _ workload.Context) *workload.Workload {
	w := rayPods(object)
	suspendIf(w, object.Spec.Suspend, workload.SpecPath.Child("suspend"))
	setManagedBy(w, object.Spec.ManagedBy, ray.Operator)
	return w
}

// fromRayJob needs the workers too, as the entrypoint is submitted only when the whole cluster is ready.
func fromRayJob(object *ray.Job, _ workload.Context) *workload.Workload {
	w := rayPods(object)
	w.Finishes = true
	if spec, _ := ray.ClusterOf(object); spec != nil {
		for i := range spec.WorkerGroupSpecs {
			group, set := &spec.WorkerGroupSpecs[i], w.Sets[i+1]
			set.Needed = set.Count
			if spec.EnableInTreeAutoscaling {
				// The autoscaler takes back idle workers beyond the minimum, placed or not.
				set.Needed = min(set.Count, times(group.MinReplicas, ptr.Deref(group.NumOfHosts, 1)))
			}
		}
	} else {
		w.Assume(diag.Starts, "it runs on a RayCluster that is not its own")
		if object.Spec.RayClusterSpec == nil {
			w.QueueMode = workload.NotQueued
		}
	}
	addSubmitter(w, &object.Spec)
	suspendIf(w, object.Spec.Suspend, workload.SpecPath.Child("suspend"))
	setManagedBy(w, object.Spec.ManagedBy, ray.Operator)
	return w
}

func addSubmitter(w *workload.Workload, spec *ray.JobSpec) {
	cause := workload.SpecPath.Child("submissionMode")
	submitter := operatorContainer("ray-job-submitter", "", cpuAndMemory(500, 200), cpuAndMemory(1000, 1024))
	switch mode := cmp.Or(spec.SubmissionMode, ray.K8sJobMode); {
	case mode == ray.SidecarMode && len(w.Sets) > 0:
		addContainer(w.Sets[0], workload.Container{Container: submitter}, cause)
	case mode == ray.K8sJobMode && spec.SubmitterPodTemplate != nil:
		at := workload.SpecPath.Child("submitterPodTemplate")
		w.Sets = append(w.Sets, gangSet("submitter", 1, at, *spec.SubmitterPodTemplate, at))
	case mode == ray.K8sJobMode:
		at := workload.SpecPath.Child("submitterPodTemplate")
		template := corev1.PodTemplateSpec{
			Spec: corev1.PodSpec{Containers: []corev1.Container{*submitter}, RestartPolicy: corev1.RestartPolicyNever},
		}
		set := gangSet("submitter", 1, at, template, at)
		set.AddedFor(workload.SpecPath, at)
		w.Sets = append(w.Sets, set)
	}
}

// rayPods returns the head and then each worker group. The cluster is of use once it has its head,
// and one replica of each group that must have one.
func rayPods(object kinds.Object) *workload.Workload {
	name := object.GetName()
	w := &workload.Workload{Gang: true, Scheduler: object.GetLabels()["ray.io/scheduler-name"]}
	w.Owns = func(pod *cluster.Pod) bool {
		parent := workload.GeneratedFrom(pod.Labels.Get(ray.ClusterLabel))
		return name != "" && (parent == name || parent == name+"-raycluster") ||
			pod.OwnerKind == "Job" && pod.OwnerName == name
	}
	for _, sign := range raySchedulerLabels {
		if _, ok := object.GetLabels()[sign[0]]; ok {
			w.Scheduler = sign[1]
		}
	}
	spec, at := ray.ClusterOf(object)
	if spec == nil {
		return w
	}

	head := rayGroup(spec, &spec.HeadGroupSpec.Group, "head", "headgroup", at.Child("headGroupSpec"), at)
	if spec.EnableInTreeAutoscaling {
		addAutoscaler(head, ptr.Deref(spec.AutoscalerOptions, ray.AutoscalerOptions{}), at)
	}
	w.Sets = append(w.Sets, head)
	for i := range spec.WorkerGroupSpecs {
		group, groupPath := &spec.WorkerGroupSpecs[i], at.Child("workerGroupSpecs").Index(i)
		set := rayGroup(spec, &group.Group, "worker", group.Name(), groupPath, at)
		replicas, decidedBy := group.Desired()
		hosts := ptr.Deref(group.NumOfHosts, 1)
		set.Name, set.Needed = strings.ToLower(group.Name()), 0
		set.Count, set.CountPath = times(replicas, hosts), groupPath.Child(decidedBy)
		if replicas > 0 && (group.MinReplicas > 0 || !spec.EnableInTreeAutoscaling) {
			set.Needed = times(1, hosts)
		}
		// Kueue's effectiveWorkerCount (v0.19.2) reads replicas alone, whatever minReplicas and maxReplicas make of it.
		set.Queued = times(ptr.Deref(group.Replicas, 0), hosts)
		if containers := group.Template.Spec.Containers; len(containers) > 0 {
			wait := operatorContainer("wait-gcs-ready", containers[0].Image, cpuAndMemory(200, 256), cpuAndMemory(200, 256))
			wait.SecurityContext = containers[0].SecurityContext
			set.WrittenAt(addInitContainer(set, wait).Child("securityContext"),
				set.Path.Child("spec", "containers").Index(0).Child("securityContext"))
		}
		w.Sets = append(w.Sets, set)
	}
	suspendIf(w, spec.Suspend, at.Child("suspend"))
	setManagedBy(w, spec.ManagedBy, ray.Operator)
	return w
}

// rayGroup returns one pod with what KubeRay adds to heads and workers alike.
func rayGroup(
	spec *ray.ClusterSpec, group *ray.Group, nodeType, name string, at, specPath *field.Path,
) *workload.PodSet {
	set := gangSet(nodeType, 1, at, group.Template, at.Child("template"))
	addLabels(set, labels.Merge(group.Labels, labels.Set{
		"ray.io/is-ray-node": "yes", "ray.io/node-type": nodeType, "ray.io/group": name,
	}))
	pod := &set.Template.Spec
	if len(pod.Containers) == 0 {
		return set
	}
	mounts := pod.Containers[0].VolumeMounts
	if !slices.ContainsFunc(mounts, func(m corev1.VolumeMount) bool { return m.MountPath == workload.SharedMemoryPath }) {
		const volume = "shared-mem"
		addVolume(set, emptyDir(volume, corev1.StorageMediumMemory), set.Path)
		set.AddedFor(workload.SpecPath.Child("containers").Index(0).Child("volumeMounts").Index(len(mounts)), set.Path)
		pod.Containers = slices.Clone(pod.Containers)
		mount := corev1.VolumeMount{Name: volume, MountPath: workload.SharedMemoryPath}
		pod.Containers[0].VolumeMounts = append(slices.Clip(mounts), mount)
	}
	if history := spec.HistoryServerOptions; history != nil && history.CollectorOptions != nil &&
		history.CollectorOptions.Resources != nil {
		options, cause := history.CollectorOptions, specPath.Child("historyServerOptions", "collectorOptions")
		collector := operatorContainer("ray-history-collector", options.Image,
			options.Resources.Requests, options.Resources.Limits)
		added := addContainer(set, workload.Container{Container: collector}, cause)
		set.WrittenAt(added.Child("resources"), cause.Child("resources"))
	}
	return set
}

func addAutoscaler(head *workload.PodSet, options ray.AutoscalerOptions, specPath *field.Path) {
	cause, optionsPath := specPath.Child("enableInTreeAutoscaling"), specPath.Child("autoscalerOptions")
	autoscaler := operatorContainer("autoscaler", options.Image, cpuAndMemory(500, 512), cpuAndMemory(500, 512))
	autoscaler.Resources = ptr.Deref(options.Resources, autoscaler.Resources)
	autoscaler.SecurityContext, autoscaler.Env, autoscaler.EnvFrom = options.SecurityContext, options.Env, options.EnvFrom
	inPod := addContainer(head, workload.Container{Container: autoscaler}, cause)
	for _, name := range []string{"securityContext", "env", "envFrom"} {
		head.WrittenAt(inPod.Child(name), optionsPath.Child(name))
	}
	if options.Resources != nil {
		head.WrittenAt(inPod.Child("resources"), optionsPath.Child("resources"))
	}
	addVolume(head, emptyDir("ray-logs", corev1.StorageMediumDefault), cause)
}
