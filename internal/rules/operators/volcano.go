package operators

import (
	"flag"
	"io"
	"maps"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/util/validation"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/willrun/willrun/internal/apis/volcano"
	"github.com/willrun/willrun/internal/diag"
	"github.com/willrun/willrun/internal/rules"
	"github.com/willrun/willrun/internal/rules/enum"
)

var volcanoPlugins = []string{"ssh", "env", "svc", "tensorflow", "mpi", "pytorch", "hcclrank", "ray"}

// Mirrors the Job CRD and validateJobCreate of Volcano's admission webhook, for volcano.sh/apis@v1.14.0.
var invalidVolcanoJob = &rules.Rule{
	Name: "volcano-job-invalid", Severity: diag.Error,
	Doc:     "Volcano's CRD or webhook refuses this Job.",
	Example: "minAvailable: 4\ntasks:\n  - name: worker\n    replicas: 2",
	Check: rules.For(func(p *rules.Pass, job *volcano.Job) {
		spec := &job.Spec
		tasks := &nameIndex{noun: "task"}
		if len(spec.Tasks) == 0 {
			p.Report(specPath.Child("tasks"), "the job has no tasks")
			return
		}
		for i := range spec.Tasks {
			at := specPath.Child("tasks").Index(i)
			tasks.add(p, at.Child("name"), p.Workload.Sets[i].Name)
			checkTask(p, &spec.Tasks[i], at)
		}
		checkDependencies(p, spec.Tasks, tasks)
		rules.AtLeast(p, specPath, "minAvailable", &spec.MinAvailable, 0)
		rules.AtLeast(p, specPath, "maxRetry", &spec.MaxRetry, 0)
		rules.AtLeast(p, specPath, "ttlSecondsAfterFinished", spec.TTLSecondsAfterFinished, 0)
		if pods := p.Workload.Pods(); int64(spec.MinAvailable) > pods {
			p.Report(specPath.Child("minAvailable"),
				"minAvailable is %d, and the tasks have only %s", spec.MinAvailable, diag.Count(pods, "pod")).
				Helpf("leave it out to wait for all of them")
		}
		checkLifecycle(p, spec.Policies, specPath.Child("policies"))
		for _, name := range slices.Sorted(maps.Keys(spec.Plugins)) {
			checkVolcanoPlugin(p, name)
		}
		if arguments, ok := spec.Plugins["mpi"]; ok {
			checkMPIMaster(p, arguments, tasks)
		}
		checkVolcanoVolumes(p, job)
	}),
}

func checkVolcanoPlugin(p *rules.Pass, name string) {
	at := specPath.Child("plugins").Key(name)
	switch {
	case slices.Contains(volcanoPlugins, name):
	case slices.Contains(volcanoPlugins, strings.ToLower(name)):
		p.Report(at, "Volcano has no job plugin %q", name).Suggest(name, volcanoPlugins)
	default:
		enum.ReportUnknown(p, at, name, volcanoPlugins)
	}
}

// checkMPIMaster reads the arguments as Volcano's mpi plugin does, which keeps those before a wrong one.
func checkMPIMaster(p *rules.Pass, arguments []string, tasks *nameIndex) {
	flags := flag.NewFlagSet("mpi", flag.ContinueOnError)
	flags.SetOutput(io.Discard)
	master := flags.String("master", "master", "")
	flags.String("worker", "", "")
	flags.Int("port", 0, "")
	_ = flags.Parse(arguments)
	if _, ok := tasks.index[*master]; !ok {
		p.Report(specPath.Child("plugins").Key("mpi"), "the mpi plugin needs a task called %q", *master).
			Helpf("rename the launcher's task, or name it in the plugin's argument --master=NAME")
	}
}

func checkVolcanoVolumes(p *rules.Pass, job *volcano.Job) {
	mounts := &nameIndex{noun: "mount path"}
	isNew := p.Old == nil && job.UID == ""
	for i, volume := range job.Spec.Volumes {
		at := specPath.Child("volumes").Index(i)
		mounts.add(p, at.Child("mountPath"), volume.MountPath)
		if volume.MountPath == "" {
			p.Report(at.Child("mountPath"), "the volume has no mountPath")
		}
		// Volcano writes the name of the claim that it made into the stored job.
		named, made := volume.VolumeClaimName != "", volume.VolumeClaim != nil
		if !named && !made || named && made && isNew {
			p.Report(at, "a volume needs exactly one of volumeClaimName and volumeClaim")
		}
	}
}

func checkTask(p *rules.Pass, task *volcano.Task, at *field.Path) {
	if task.Name != "" && len(validation.IsDNS1123Label(task.Name)) > 0 {
		p.Report(at.Child("name"), "%q cannot be the name of a task", task.Name).
			Helpf("use lower-case letters, digits and '-'")
	}
	rules.AtLeast(p, at, "replicas", &task.Replicas, 0)
	rules.AtLeast(p, at, "minAvailable", task.MinAvailable, 0)
	if least := task.MinAvailable; least != nil && *least > task.Replicas {
		p.Report(at.Child("minAvailable"),
			"minAvailable is %d, and the task has only %s", *least, diag.Count(task.Replicas, "replica"))
	}
	policy := task.PartitionPolicy
	if policy != nil && int64(policy.TotalPartitions)*int64(policy.PartitionSize) != int64(task.Replicas) {
		p.Report(at.Child("partitionPolicy"), "%s of %d do not make the task's %s",
			diag.Count(policy.TotalPartitions, "partition"), policy.PartitionSize, diag.Count(task.Replicas, "replica"))
	}
	checkLifecycle(p, task.Policies, at.Child("policies"))
}

// checkDependencies reports dependencies on unknown tasks, and cycles.
func checkDependencies(p *rules.Pass, list []volcano.Task, tasks *nameIndex) {
	entered, left := make([]bool, len(list)), make([]bool, len(list))
	var visit func(i int)
	visit = func(i int) {
		if entered[i] {
			return
		}
		entered[i] = true
		if list[i].DependsOn != nil {
			for j, name := range list[i].DependsOn.Name {
				at := specPath.Child("tasks").Index(i).Child("dependsOn", "name").Index(j)
				if next, ok := tasks.find(p, at, name); ok && entered[next] && !left[next] {
					p.Report(at, "the tasks %q and %q wait for each other", tasks.names[i], name)
				} else if ok {
					visit(next)
				}
			}
		}
		left[i] = true
	}
	for i := range list {
		visit(i)
	}
}

func checkLifecycle(p *rules.Pass, policies []volcano.LifecyclePolicy, at *field.Path) {
	handledBy := map[string]int{}
	for i, policy := range policies {
		at := at.Index(i)
		hasEvents := policy.Event != "" || len(policy.Events) > 0
		if hasEvents == (policy.ExitCode != nil) {
			p.Report(at, "a policy needs either events or an exitCode")
			continue
		}
		if !hasEvents {
			if *policy.ExitCode == 0 {
				p.Report(at.Child("exitCode"), "a policy cannot answer exit code 0").Helpf("use the event TaskCompleted")
			}
			continue
		}
		enum.Check(p, at.Child("action"), policy.Action,
			"AbortJob", "RestartJob", "RestartTask", "RestartPod", "RestartPartition",
			"TerminateJob", "CompleteJob", "ResumeJob")
		if policy.Event != "" {
			checkEvent(p, at.Child("event"), policy.Event, i, handledBy)
		}
		for j, event := range policy.Events {
			checkEvent(p, at.Child("events").Index(j), event, i, handledBy)
		}
	}
}

// checkEvent checks an event of the policy at the given index, and records it in handledBy.
func checkEvent(p *rules.Pass, at *field.Path, event string, policy int, handledBy map[string]int) {
	enum.Check(p, at, event,
		"PodFailed", "PodEvicted", "PodPending", "TaskCompleted", "TaskFailed", "JobUpdated", "Unknown", "*")
	_, anyEvent := handledBy["*"]
	if by, ok := handledBy[event]; ok && by != policy {
		p.Report(at, "two policies answer the event %s", event).Helpf("keep one of them")
	} else if !ok && (anyEvent || event == "*" && len(handledBy) > 0) {
		p.Report(at, "a policy for every event (*) cannot be combined with one for a single event").
			Helpf("keep one of them")
	}
	handledBy[event] = policy
}
