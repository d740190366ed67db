//go:build integration

package manager_test

import (
	"bytes"
	"context"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/go-json-experiment/json"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/willrun/willrun/internal/cli"
	"github.com/willrun/willrun/internal/testing/testbed"
)

func withRuntimeClass(job *batchv1.Job) *batchv1.Job {
	job.Spec.Template.Spec.RuntimeClassName = new("absent")
	return job
}

func TestWebhookModes(t *testing.T) {
	reset(t, `exclude: {namespaces: [excluded]}, webhook: {namespaces: [
  {names: [strict], mode: DenyInvalid}, {selector: {matchLabels: {tier: strictest}}, mode: DenyNever},
   {names: [audited], mode: Audit}]}`)
	for name, labels := range map[string]map[string]string{
		"strict": nil, "strictest": {"tier": "strictest"}, "audited": nil, "excluded": nil,
	} {
		must(t, bed.AddNamespace(t.Context(), name, labels))
	}
	newFixture(t, "lenient", 8)
	const invalid = `spec.template.spec.runtimeClassName: .*absent.*\[missing-runtime-class\]`
	const never = `limits\[nvidia.com/gpu\]: .*16.*\[no-node-large-enough\]`
	for _, c := range []struct {
		namespace          string
		invalidOK, neverOK bool
		ofInvalid, ofNever string
	}{
		{"lenient", allowed, allowed, "^willrun: error: " + invalid, never},
		{"strict", denied, allowed, invalid, never},
		{"strictest", denied, denied, invalid, never},
		{"audited", allowed, allowed, "^$", "^$"},
		{"excluded", allowed, allowed, "^$", "^$"},
		{"kube-system", allowed, allowed, "^$", "^$"},
		{testbed.ManagerNamespace, allowed, allowed, "^$|^would violate PodSecurity[^\n]*$",
			"^$|^would violate PodSecurity[^\n]*$"},
	} {
		t.Run(c.namespace, func(t *testing.T) {
			jobs := []*batchv1.Job{
				withRuntimeClass(newJob(c.namespace, "invalid", 1, 1)), newJob(c.namespace, "never", 1, 16),
			}
			send(t.Context(), bed.Credentials, create(jobs[0])).expect(t, c.invalidOK, c.ofInvalid)
			send(t.Context(), bed.Credentials, create(jobs[1])).expect(t, c.neverOK, c.ofNever)
			must(t, errors.Join(bed.Remove(t.Context(), jobs[0]), bed.Remove(t.Context(), jobs[1])))
		})
	}
	send(t.Context(), bed.Credentials, create(newJob("strictest", "fine", 1, 1))).expect(t, allowed, "^$")
	send(t.Context(), bed.Credentials, dryRun(newJob("audited", "asked", 1, 16))).
		expect(t, allowed, "^willrun: never.*"+never)
}

func TestDryRunTellsAUserWhoMayNotReadNodes(t *testing.T) {
	reset(t, "")
	f, other := newFixture(t, "asking", 8), newFixture(t, "secretive")
	grant(t, f.name, "ada", "batch", "jobs")
	ada := userNamed(t, "ada")
	if may(t, "ada", "list", "", "nodes", "", "") {
		t.Fatal("the user may read nodes")
	}
	ask := func(job *batchv1.Job, pattern string) reply {
		t.Helper()
		r := send(t.Context(), ada, dryRun(job))
		r.expect(t, allowed, pattern)
		return r
	}
	ask(newJob(f.name, "train", 1, 8), "^willrun: runs.*fits now")
	elsewhere := newJob(f.name, "train", 1, 8)
	elsewhere.Spec.Template.Spec.SchedulerName = "other"
	ask(elsewhere, "^willrun: unknown.*scheduler other")

	victim := other.occupy("asking-0", 8)
	ask(newJob(f.name, "train", 1, 8), "^willrun: waits.*no node has any free now")
	apply(t, "{apiVersion: scheduling.k8s.io/v1, kind: PriorityClass, metadata: {name: high}, value: 100}")
	urgent := newJob(f.name, "train", 1, 8)
	urgent.Spec.Template.Spec.PriorityClassName = "high"
	f.awaitVerdict(urgent, "runs")
	text := ask(urgent, "preempting 1 pod of other namespaces").String()
	if strings.Contains(text, victim.Name) || strings.Contains(text, other.name) {
		t.Errorf("the answer names another namespace's pod: %s", text)
	}
}

func TestWebhookDeniesWhatThePolicyImposesAndNothingElse(t *testing.T) {
	reset(t, "")
	f := newFixture(t, "guarded", 8)
	admin := func(request call) reply { return send(t.Context(), bed.Credentials, request) }
	// Both are stored before the policy tightens. The second is suspended, so that it makes its pod only afterwards.
	old, parked := withRuntimeClass(newJob(f.name, "old", 1, 1)), newJob(f.name, "parked", 1, 16)
	old.Finalizers, parked.Spec.Suspend = []string{"example.com/keep"}, new(true)
	f.submit(old)
	f.submit(parked)
	apply(t, `{apiVersion: apps/v1, kind: Deployment, metadata: {name: serve, namespace: guarded},
   spec: {selector: {matchLabels: {app: serve}},
 template: {metadata: {labels: {app: serve}},
   spec: {runtimeClassName: absent, containers: [{name: main, image: "example.com/serve:1"}]}}}}`)
	setPolicy(t, "rules: {missing-runtime-class: error, missing-priority-class: error, no-node-large-enough: error}")

	t.Run("all causes", func(t *testing.T) {
		job := withRuntimeClass(newJob(f.name, "new", 1, 1))
		job.Spec.Template.Spec.PriorityClassName = "absent"
		r := admin(create(job))
		r.expect(t, denied,
			"2 errors:\nspec.template.spec.priorityClassName: .*\nspec.template.spec.runtimeClassName: ")
		if status, _ := errors.AsType[*apierrors.StatusError](r.err); len(status.ErrStatus.Details.Causes) != 2 {
			t.Errorf("the causes are %v", status.ErrStatus.Details)
		}
		admin(dryRun(job)).expect(t, denied, "^willrun: invalid")
	})
	t.Run("updates", func(t *testing.T) {
		deployment := &metav1.PartialObjectMetadata{
			TypeMeta:   metav1.TypeMeta{APIVersion: "apps/v1", Kind: "Deployment"},
			ObjectMeta: metav1.ObjectMeta{Namespace: f.name, Name: "serve"},
		}
		admin(patch(deployment.DeepCopy(), `{"spec":{"replicas":3}}`)).expect(t, allowed, "missing-runtime-class")
		const newError = `{"spec":{"template":{"spec":{"priorityClassName":"absent"}}}}`
		admin(patch(deployment.DeepCopy(), newError)).expect(t, denied, "1 error:\n[^\n]*priorityClassName")
	})
	t.Run("status, delete and finalizer", func(t *testing.T) {
		admin(func(ctx context.Context, c client.Client) error {
			return c.Status().Patch(ctx, old,
				client.RawPatch("application/merge-patch+json", []byte(`{"status":{"ready":0}}`)))
		}).expect(t, allowed, "^$")
		admin(func(ctx context.Context, c client.Client) error {
			return c.Delete(ctx, old, client.PropagationPolicy("Background"))
		}).expect(t, allowed, "^$")
		admin(patch(old, `{"metadata":{"finalizers":null}}`)).expect(t, allowed, "")
	})
	t.Run("what a controller makes", func(t *testing.T) {
		admin(patch(parked, `{"spec":{"suspend":false}}`)).expect(t, allowed, "no-node-large-enough")
		until(t, "the Job's controller has made its pod", func() error {
			var pods corev1.PodList
			err := bed.Client.List(t.Context(), &pods, client.MatchingLabels{batchv1.JobNameLabel: parked.Name})
			if err != nil || len(pods.Items) == 0 {
				return errors.Join(errors.New("there is none"), err)
			}
			return nil
		})
	})
	t.Run("an owner reference alone proves nothing", func(t *testing.T) {
		pod := &corev1.Pod{ObjectMeta: metav1.ObjectMeta{
			Namespace: f.name, GenerateName: "owned-", OwnerReferences: []metav1.OwnerReference{
				*metav1.NewControllerRef(parked, batchv1.SchemeGroupVersion.WithKind("Job")),
			},
		}, Spec: podSpec(16)}
		const account = "system:serviceaccount:tools:"
		for user, c := range map[string]struct {
			onJobs  []string
			outcome bool
		}{
			"ada":                {[]string{"jobs", "jobs/status"}, denied},
			account + "pipeline": {[]string{"jobs"}, denied},
			account + "deployer": {[]string{"*"}, denied},
			account + "operator": {[]string{"jobs", "jobs/status"}, allowed},
		} {
			grant(t, f.name, user, "", "pods")
			grant(t, f.name, user, "batch", c.onJobs...)
			send(t.Context(), userNamed(t, user), create(pod)).expect(t, c.outcome, "")
		}
		// As Kueue does when it starts a Job.
		waiting := newJob(f.name, "waiting", 1, 1)
		waiting.Spec.Suspend = new(true)
		setPolicy(t, "rules: {no-node-matches: error}")
		start := patch(f.submit(waiting), `{"spec":{"template":{"spec":{"nodeSelector":{"pool":"gone"}}}}}`)
		send(t.Context(), userNamed(t, account+"pipeline"), start).expect(t, denied, "no-node-matches")
		send(t.Context(), userNamed(t, account+"operator"), start).expect(t, allowed, "")

		setPolicy(t, `rules: {no-node-large-enough: error}, webhook: {controllers: ["`+account+`deployer"]}`)
		send(t.Context(), userNamed(t, account+"deployer"), create(pod)).expect(t, allowed, "^$")
	})
}

func TestTheCommandTheWebhookAndTheCheckAgree(t *testing.T) {
	reset(t, "admissionCheck: {observe: true}")
	t.Setenv("KUBECONFIG", bed.Kubeconfig)
	f := newFixture(t, "agree", 8, 8)
	f.occupy("agree-0", 4)
	edited := func(job *batchv1.Job, edit func(*corev1.PodSpec)) *batchv1.Job {
		edit(&job.Spec.Template.Spec)
		return job
	}
	entries := map[string]string{
		"runs": "Ready: . pods? fit", "waits": ".*would be Pending", "never": ".*would be Rejected",
		"invalid": ".*would be Ready", "unknown": "Ready: .*decides",
	}
	// No answer here leads to a bound pod but the last, so that each meets the same cluster.
	for _, c := range []struct {
		job           *batchv1.Job
		verdict, rule string
	}{
		{f.job("large", 1, 9), "never", "no-node-large-enough"},
		{edited(f.job("selective", 1, 1),
			func(s *corev1.PodSpec) { s.NodeSelector = map[string]string{"disk": "ssd"} }), "never", "no-node-matches"},
		{edited(f.job("nameless", 1, 1), func(s *corev1.PodSpec) { s.ServiceAccountName = "absent" }), "invalid",
			"missing-service-account"},
		{edited(f.gang("many", 3, 8), func(s *corev1.PodSpec) { s.SchedulerName = "other" }), "never",
			"gang-too-large"},
		{edited(f.job("foreign", 1, 1), func(s *corev1.PodSpec) { s.SchedulerName = "other" }), "unknown",
			"other-scheduler"},
		{f.job("fits", 1, 8), "runs", "fits"},
		{f.job("blocked", 1, 8), "waits", "waits-for-nodes"},
	} {
		file := filepath.Join(t.TempDir(), "job.json")
		data, err := json.Marshal(c.job)
		must(t, errors.Join(err, os.WriteFile(file, data, 0o600)))
		var out bytes.Buffer
		cli.Run([]string{"willrun", "check", "--live", "-o", "json", file}, cli.Streams{Out: &out, Err: &out})
		must(t, matches(`"verdict": ?"`+c.verdict+`".*"rule": ?"`+c.rule+`"`, out.String()))
		f.awaitVerdict(c.job, c.verdict).expect(t, allowed, `\[`+c.rule+`\]`)
		f.awaitEntry(f.submit(c.job), entries[c.verdict]+`.*\[`+c.rule+`\]`)
		if c.verdict == "runs" {
			f.awaitPods(c.job, 1)
		}
	}
}

func TestACRDThatArrivesLaterIsNoticed(t *testing.T) {
	reset(t, "")
	f := newFixture(t, "later", 4)
	job := newJob(f.name, "train", 1, 8)
	f.awaitVerdict(job, "never")
	const crd = `{apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition,
   metadata: {name: nodepools.karpenter.sh},
 spec: {group: karpenter.sh, scope: Cluster, names: {kind: NodePool, plural: nodepools},
  versions: [{name: v1, served: true, storage: true,
   schema: {openAPIV3Schema: {type: object, x-kubernetes-preserve-unknown-fields: true}}}]}}`
	apply(t, crd+`
---
{apiVersion: karpenter.sh/v1, kind: NodePool, metadata: {name: gpus}, spec: {template: {spec: {requirements: []}}}}`)
	f.awaitVerdict(job, "(unknown|waits)")

	must(t, bed.Remove(t.Context(), &metav1.PartialObjectMetadata{
		TypeMeta:   metav1.TypeMeta{APIVersion: "karpenter.sh/v1", Kind: "NodePool"},
		ObjectMeta: metav1.ObjectMeta{Name: "gpus"},
	}))
	f.awaitVerdict(job, "never")
}
