package kueuequota_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/willrun/willrun/api/v1alpha1"
	"github.com/willrun/willrun/internal/apis/jobset"
	"github.com/willrun/willrun/internal/cluster"
	"github.com/willrun/willrun/internal/diag"
	"github.com/willrun/willrun/internal/engine"
	"github.com/willrun/willrun/internal/kinds"
)

func configMap(namespace, version, settings string) kinds.Object {
	text := "{apiVersion: config.kueue.x-k8s.io/" + version + ", kind: Configuration, " + settings + "}"
	return &corev1.ConfigMap{
		ObjectMeta: metav1.ObjectMeta{Namespace: namespace, Name: cluster.KueueConfig},
		Data:       map[string]string{cluster.KueueConfigKey: text},
	}
}

func shown(settings string) kinds.Object { return configMap("kueue-system", "v1beta2", settings) }

func TestSettingsComeFromTheConfigMapAndThenThePolicy(t *testing.T) {
	const (
		queued  = "metadata: {labels: {kueue.x-k8s.io/queue-name: ours}}, "
		pods    = "template: {spec: {restartPolicy: Never, containers: [{name: a, image: a, resources: {limits: {%s}}}]}}"
		exclude = "resources: {excludeResourcePrefixes: [nvidia.com/]}"
	)
	job := func(meta, limits string) kinds.Object {
		return decode[batchv1.Job](t, "train", meta+"spec: {"+pods+"}", limits)
	}
	jobSet := func(gpus int) kinds.Object {
		spec := "spec: {replicatedJobs: [{name: a, template: {spec: {" + pods + "}}}]}"
		return decode[jobset.JobSet](t, "train", queued+spec, fmt.Sprint("nvidia.com/gpu: ", gpus))
	}
	large, uncovered := job(queued, "nvidia.com/gpu: 8"), job(queued, "cpu: 1")
	unlabeled := job("", "nvidia.com/gpu: 1")
	unreadable := shown("")
	cluster.KeepKeysOnly(unreadable.(*corev1.ConfigMap))
	huge := shown(`resources: {transformations: [{input: cpu, outputs: {credits: "1e-999999999"}}]}`)
	excludeByPolicy := v1alpha1.KueueSettings{
		Resources: v1alpha1.KueueResources{ExcludeResourcePrefixes: []string{"nvidia.com/"}},
	}
	const onlyResearch = "managedJobsNamespaceSelector: {matchLabels: {kubernetes.io/metadata.name: research}}"
	for name, test := range map[string]struct {
		object, config kinds.Object
		policy         v1alpha1.KueueSettings
		want           diag.Verdict
		says           string
	}{
		"as shipped":            {object: large, want: diag.Never},
		"excluded":              {object: large, config: shown(exclude), want: diag.Runs},
		"excluded by policy":    {object: large, policy: excludeByPolicy, want: diag.Runs},
		"the ConfigMap wins":    {object: large, config: shown(""), policy: excludeByPolicy, want: diag.Never},
		"installed elsewhere":   {object: large, config: configMap("kueue", "v1beta1", exclude), want: diag.Runs},
		"a team's copy":         {object: large, config: configMap("speech", "v1beta2", exclude), want: diag.Never},
		"uncovered":             {object: uncovered, config: shown(""), want: diag.Never},
		"uncovered, assumed":    {object: uncovered, want: diag.Never, says: "assumes that Kueue counts"},
		"uncovered, unreadable": {object: uncovered, config: unreadable, want: diag.Unknown},
		"uncovered, huge":       {object: uncovered, config: huge, want: diag.Unknown},
		"uncovered, stated":     {object: uncovered, config: unreadable, policy: excludeByPolicy, want: diag.Never},
		"no queue name":         {object: unlabeled, config: shown(""), want: diag.Runs},
		"all jobs managed":      {object: unlabeled, config: shown("manageJobsWithoutQueueName: true"), want: diag.Never},
		"other namespaces":      {object: large, config: shown(onlyResearch), want: diag.Runs, says: "leaves out"},
		"kind not enabled":      {object: jobSet(8), config: shown(""), want: diag.Runs, says: "not set up to queue"},
		"kind assumed":          {object: jobSet(8), want: diag.Never, says: "assumes that Kueue manages every JobSet"},
		"kind unreadable":       {object: jobSet(8), config: unreadable, want: diag.Unknown},
		"kind enabled": {
			object: jobSet(8), config: shown("integrations: {frameworks: [jobset.x-k8s.io/jobset]}"), want: diag.Never,
		},
		"children may be queued": {
			object: jobSet(1), config: shown("manageJobsWithoutQueueName: true"), want: diag.Unknown,
		},
		"too large, queued or not": {object: jobSet(16), config: unreadable, want: diag.Never},
	} {
		objects := append(queue(t, "ours", "", "a 4"), flavor(t, "a"),
			decode[corev1.Node](t, "a1", "metadata: {labels: {pool: a}}, status: {allocatable: {cpu: 8, nvidia.com/gpu: 8}}"))
		if test.config != nil {
			objects = append(objects, test.config)
		}
		e := engine.Engine{Cluster: viewOf(objects...), Policy: &v1alpha1.PolicySpec{Kueue: test.policy}}
		result := e.Check(engine.Request{Object: test.object})
		if result.Verdict != test.want || !strings.Contains(fmt.Sprint(result.Findings), test.says) {
			t.Errorf("%s: got %s, want %s and %q: %v", name, result.Verdict, test.want, test.says, result.Findings)
		}
	}
}

// A third queue lends its 8 GPUs, and the second borrows them all, in two Workloads.
func TestFairSharingPreemptsByShareAndStrategy(t *testing.T) {
	const (
		final = "fairSharing: {preemptionStrategies: [LessThanOrEqualToFinalShare]}"
		both  = "fairSharing: {preemptionStrategies: [LessThanOrEqualToFinalShare, LessThanInitialShare]}"
	)
	for name, test := range map[string]struct {
		config       kinds.Object
		weight       string
		gpus, victim int
		want         diag.Verdict
	}{
		"off":                        {shown(""), "1", 4, 4, diag.Waits},
		"off in v1beta1":             {configMap("kueue-system", "v1beta1", final), "1", 4, 4, diag.Waits},
		"equal final shares":         {shown(final), "1", 4, 4, diag.Runs},
		"above the final share":      {shown(final), "1", 5, 7, diag.Waits},
		"below the initial share":    {shown(both), "1", 5, 7, diag.Runs},
		"equal to the initial share": {shown(both), "1", 8, 6, diag.Waits},
		"a higher weight":            {shown(final), "3", 6, 6, diag.Runs},
		"a weight of 0":              {shown(both), "0", 1, 4, diag.Waits},
	} {
		ours := "cohortName: lab, preemption: {reclaimWithinCohort: Any}, fairSharing: {weight: " + test.weight + "}"
		view := viewOf(slices.Concat(
			queue(t, "ours", ours, "a 0"), queue(t, "second", "cohortName: lab", "a 0"),
			queue(t, "third", "cohortName: lab", "a 8"),
			[]kinds.Object{
				test.config, flavor(t, "a"), node(t, "a1", "a", 8),
				newWorkload(t, "victim", "second", "a", 1, test.victim, 0),
				newWorkload(t, "rest", "second", "a", 1, 8-test.victim, 1),
			})...)
		if result := check(view, newWorkload(t, "train", "ours", "", 1, test.gpus, 0)); result.Verdict != test.want {
			t.Errorf("%s: got %s, want %s: %v", name, result.Verdict, test.want, result.Findings)
		}
	}
}
