package adapters

import (
	"cmp"
	"strconv"

	corev1 "k8s.io/api/core/v1"

	"github.com/willrun/willrun/internal/apis/volcano"
	"github.com/willrun/willrun/internal/workload"
)

const volcanoJobLabel = "volcano.sh/job-name"

func fromVolcanoJob(job *volcano.Job, _ workload.Context) *workload.Workload {
	w := &workload.Workload{Gang: true, Finishes: true, Owns: labeled(volcanoJobLabel, job.Name)}
	w.QueueMode = workload.NotQueued
	for i := range job.Spec.Tasks {
		w.Sets = append(w.Sets, volcanoTask(job, i))
	}

	// Any minAvailable pods will do, so a task is needed only for what the others cannot make up.
	// The tasks' own minimums hold as well, unless they add up to more than the job's.
	var ofTasks int64
	for _, set := range w.Sets {
		ofTasks += int64(set.Needed)
	}
	least, all := cmp.Or(int64(job.Spec.MinAvailable), ofTasks), w.Pods()
	for _, set := range w.Sets {
		if least < ofTasks {
			set.Needed = 0
		}
		set.Needed = int32(min(max(int64(set.Needed), least-(all-int64(set.Count))), int64(set.Count)))
	}
	return w
}

func volcanoTask(job *volcano.Job, i int) *workload.PodSet {
	task, at := &job.Spec.Tasks[i], workload.SpecPath.Child("tasks").Index(i)
	set := gangSet(cmp.Or(task.Name, "default"+strconv.Itoa(i)), task.Replicas, at.Child("replicas"),
		task.Template, at.Child("template"))
	addLabels(set, map[string]string{volcanoJobLabel: job.Name, volcano.TaskKey: set.Name})
	set.Needed = task.Minimum()

	pod := &set.Template.Spec
	if pod.SchedulerName == "" {
		pod.SchedulerName = cmp.Or(job.Spec.SchedulerName, volcano.SchedulerName)
		set.WrittenAt(workload.SpecPath.Child("schedulerName"), workload.SpecPath.Child("schedulerName"))
	}
	if pod.PriorityClassName == "" && job.Spec.PriorityClassName != "" {
		pod.PriorityClassName = job.Spec.PriorityClassName
		set.WrittenAt(workload.SpecPath.Child("priorityClassName"), workload.SpecPath.Child("priorityClassName"))
	}
	if pod.HostNetwork {
		pod.DNSPolicy = cmp.Or(pod.DNSPolicy, corev1.DNSClusterFirstWithHostNet)
	}
	// Every task gets every volume, so their number is bounded to keep the product small.
	const maxVolumes = 16
	for j, volume := range job.Spec.Volumes[:min(len(job.Spec.Volumes), maxVolumes)] {
		if volume.VolumeClaimName != "" {
			addVolume(set, claimVolume("volcano-volume-"+strconv.Itoa(j), volume.VolumeClaimName),
				workload.SpecPath.Child("volumes").Index(j).Child("volumeClaimName"))
		}
	}
	return set
}
