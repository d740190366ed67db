package adapters

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/validation/field"
	"k8s.io/utils/ptr"

	"github.com/willrun/willrun/internal/apis/spark"
	"github.com/willrun/willrun/internal/diag"
	"github.com/willrun/willrun/internal/workload"
)

const sparkAppLabel = "sparkoperator.k8s.io/app-name"

var sparkConfPath = workload.SpecPath.Child("sparkConf")

// fromSpark needs the driver and one executor: the driver goes on with as many as it gets.
func fromSpark(app *spark.Application, _ workload.Context) *workload.Workload {
	spec := &app.Spec
	w := &workload.Workload{Gang: true, Finishes: true, Owns: labeled(sparkAppLabel, app.Name)}
	if strings.HasSuffix(spec.Mode, "client") {
		w.Assume(diag.Starts, "in client mode the operator makes no driver pod")
	} else {
		w.Sets = append(w.Sets, sparkRole{app, &spec.Driver, "driver", w}.pods())
	}
	executors := sparkRole{app, &spec.Executor, "executor", w}.pods()
	executors.Count, executors.CountPath = sparkExecutors(spec)
	w.Sets = append(w.Sets, executors)
	if key := spec.SparkConf.Unmodelled(); key != "" {
		w.Assume(diag.Starts|diag.PodAsWritten, "the setting %s changes its pods, and is not modelled", key)
	}
	suspendIf(w, spec.Suspend, workload.SpecPath.Child("suspend"))
	leaveQueueingToPods(w, app)
	return w
}

// Mirrors GetInitialExecutorNumber, github.com/kubeflow/spark-operator@v2.5.2 pkg/util, after the operator's defaults.
func sparkExecutors(spec *spark.Spec) (int32, *field.Path) {
	number := func(written int32, key string) int32 {
		value, _ := strconv.ParseInt(spec.SparkConf[key], 10, 32)
		return cmp.Or(written, int32(value))
	}
	count := number(ptr.Deref(spec.Executor.Instances, 0), "spark.executor.instances")
	dynamic := ptr.Deref(spec.DynamicAllocation, spark.DynamicAllocation{})
	if dynamic.Enabled || spec.SparkConf["spark.dynamicAllocation.enabled"] == "true" {
		initial := max(number(dynamic.InitialExecutors, "spark.dynamicAllocation.initialExecutors"),
			number(dynamic.MinExecutors, "spark.dynamicAllocation.minExecutors"))
		if initial > count {
			return initial, workload.SpecPath.Child("dynamicAllocation")
		}
	}
	return max(count, 1), workload.SpecPath.Child("executor", "instances")
}

// sparkRole is the driver or the executors of an application.
type sparkRole struct {
	app *spark.Application
	*spark.Role
	name string
	w    *workload.Workload
}

func (r sparkRole) path() *field.Path { return workload.SpecPath.Child(r.name) }

// Mirrors buildSparkSubmitArgs and mutateSparkPod, github.com/kubeflow/spark-operator@v2.5.2 internal.
func (r sparkRole) pods() *workload.PodSet {
	at, spec := r.path(), &r.app.Spec
	set := gangSet(r.name, 1, at, corev1.PodTemplateSpec{}, at.Child("template"))
	if r.Template != nil {
		set.Template = r.Template.DeepCopy()
	} else {
		set.AddedFor(workload.SpecPath, at)
		set.AddedFor(workload.MetadataPath, at)
	}
	addLabels(set, map[string]string{sparkAppLabel: r.app.Name, "spark-role": r.name})
	pod := &set.Template.Spec
	pod.RestartPolicy = corev1.RestartPolicyNever
	r.completeContainer(set)

	meta, ofRole := change{set, workload.MetadataPath, at}, change{set, workload.SpecPath, at}
	mergeMap(meta, "labels", &set.Template.Labels, r.Labels)
	mergeMap(meta, "annotations", &set.Template.Annotations, r.Annotations)
	r.selectNodes(set)
	replace(ofRole, "affinity", &pod.Affinity, r.Affinity, r.Affinity != nil)
	replace(ofRole, "priorityClassName", &pod.PriorityClassName, r.PriorityClassName, r.PriorityClassName != "")
	replace(ofRole, "hostNetwork", &pod.HostNetwork, true, r.HostNetwork)
	if r.HostNetwork {
		pod.DNSPolicy = corev1.DNSClusterFirstWithHostNet
	}
	pod.SchedulerName = cmp.Or(spec.BatchScheduler, r.SchedulerName,
		spec.SparkConf["spark.kubernetes."+r.name+".scheduler.name"], spec.SparkConf["spark.kubernetes.scheduler.name"],
		pod.SchedulerName)
	if r.PodSecurityContext != nil {
		pod.SecurityContext = r.PodSecurityContext
		set.WrittenAt(workload.SpecPath.Child("securityContext"), at.Child("podSecurityContext"))
	}
	if r.ServiceAccount != "" {
		pod.ServiceAccountName = r.ServiceAccount
		set.WrittenAt(workload.SpecPath.Child("serviceAccountName"), at.Child("serviceAccount"))
	}
	appendItems(set, workload.SpecPath.Child("tolerations"), &pod.Tolerations, r.Tolerations, at.Child("tolerations"))
	appendItems(set, workload.SpecPath.Child("containers"), &pod.Containers, r.Sidecars, at.Child("sidecars"))
	appendItems(set, workload.SpecPath.Child("initContainers"), &pod.InitContainers, r.InitContainers,
		at.Child("initContainers"))
	return set
}

func (r sparkRole) selectNodes(set *workload.PodSet) {
	selector, conf := &set.Template.Spec.NodeSelector, r.app.Spec.SparkConf
	fromConf := func(prefix string) {
		for _, key := range slices.Sorted(maps.Keys(conf)) {
			if label, ok := strings.CutPrefix(key, prefix); ok {
				*selector = withEntry(*selector, label, conf[key])
				set.AddedFor(workload.SpecPath.Child("nodeSelector").Key(label), sparkConfPath.Key(key))
			}
		}
	}
	fromConf("spark.kubernetes.node.selector.")
	mergeMap(change{set, workload.SpecPath, workload.SpecPath}, "nodeSelector", selector, r.app.Spec.NodeSelector)
	fromConf("spark.kubernetes." + r.name + ".node.selector.")
	mergeMap(change{set, workload.SpecPath, r.path()}, "nodeSelector", selector, r.NodeSelector)
}

// completeContainer fills in Spark's container, which is the one of its name or else the first.
func (r sparkRole) completeContainer(set *workload.PodSet) {
	pod, name, at := &set.Template.Spec, "spark-kubernetes-"+r.name, r.path()
	if len(pod.Containers) == 0 {
		addContainer(set, workload.Container{Container: &corev1.Container{}}, at)
	}
	index := max(slices.IndexFunc(pod.Containers, func(c corev1.Container) bool { return c.Name == name }), 0)
	container := workload.Container{Container: &pod.Containers[index], Index: index}
	container.Name, container.Image = cmp.Or(container.Name, name), cmp.Or(r.Image, r.app.Spec.Image, name)
	r.setResources(set, container)
	replace(change{set, container.Path(), at}, "securityContext", &container.SecurityContext, r.SecurityContext,
		r.SecurityContext != nil)
	appendItems(set, container.Path().Child("env"), &container.Env, r.Env, at.Child("env"))
	appendItems(set, container.Path().Child("envFrom"), &container.EnvFrom, r.EnvFrom, at.Child("envFrom"))
	// Only the volumes that are mounted reach the pod, and only the mounts that have a volume.
	for i, mount := range r.VolumeMounts {
		if mountVolume(set, mount.Name, r.app.Spec.Volumes, workload.SpecPath.Child("volumes")) {
			set.WrittenAt(container.Path().Child("volumeMounts").Index(len(container.VolumeMounts)),
				at.Child("volumeMounts").Index(i))
			container.VolumeMounts = append(container.VolumeMounts, mount)
		}
	}
}
