//go:build integration

package manager_test

import (
	"context"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	authorizationv1 "k8s.io/api/authorization/v1"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/rest"
	"sigs.k8s.io/controller-runtime/pkg/client"
	kueue "sigs.k8s.io/kueue/apis/kueue/v1beta2"

	"github.com/willrun/willrun/admission"
	"github.com/willrun/willrun/api/v1alpha1"
	"github.com/willrun/willrun/internal/testing/testbed"
	"github.com/willrun/willrun/internal/workload"
)

const (
	gpu       = "nvidia.com/gpu"
	checkName = "willrun"
)

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func until(t testing.TB, what string, check func() error) {
	t.Helper()
	ctx, cancel := context.WithTimeout(t.Context(), 3*time.Minute)
	defer cancel()
	if err := bed.Until(ctx, what, check); err != nil {
		for _, replica := range manager.Replicas() {
			t.Log(bed.Log(replica.Name))
		}
		t.Fatal(err)
	}
}

func apply(t testing.TB, format string, args ...any) {
	t.Helper()
	must(t, bed.Apply(t.Context(), "---\n"+fmt.Sprintf(format, args...)))
}

func matches(pattern, text string) error {
	if !regexp.MustCompile("(?s)" + pattern).MatchString(text) {
		return fmt.Errorf("%q does not match %q", text, pattern)
	}
	return nil
}

// reset empties the cluster, and puts a policy in force.
func reset(t testing.TB, policy string) {
	t.Helper()
	must(t, bed.Wipe(t.Context()))
	if active := setPolicy(t, policy); active.Status != metav1.ConditionTrue {
		t.Fatal(active.Message)
	}
	addCheck(t, checkName, "willrun.dev/preflight")
}

func addCheck(t testing.TB, name, controller string) {
	t.Helper()
	apply(t, `{apiVersion: kueue.x-k8s.io/v1beta2, kind: AdmissionCheck, metadata: {name: %s},
 spec: {controllerName: %s}}`, name, controller)
}

// setPolicy returns what the manager says of the spec.
func setPolicy(t testing.TB, spec string) (active *metav1.Condition) {
	t.Helper()
	apply(t, "apiVersion: willrun.dev/v1alpha1\nkind: Policy\nmetadata: {name: default}\nspec: {%s}", spec)
	until(t, "the policy has a status", func() error {
		var policy v1alpha1.Policy
		if err := bed.Client.Get(t.Context(), client.ObjectKey{Name: "default"}, &policy); err != nil {
			return err
		}
		active = meta.FindStatusCondition(policy.Status.Conditions, v1alpha1.PolicyActive)
		if active == nil || active.ObservedGeneration != policy.Generation {
			return errors.New("it is out of date")
		}
		return nil
	})
	return active
}

// A fixture is a namespace with its own nodes, flavor and queue, all of one name. The queue has quota for everything.
type fixture struct {
	testing.TB
	name string
}

// newFixture makes a node for each number of GPUs. They are named NAME-0 and so on.
func newFixture(t testing.TB, name string, gpus ...int64) fixture {
	t.Helper()
	f := fixture{t, name}
	must(t, bed.AddNamespace(t.Context(), name, nil))
	f.addPool(name, gpus...)
	f.setQueue([]string{checkName}, name)
	return f
}

// addPool makes nodes and their flavor, and waits until the manager has seen the nodes.
func (f fixture) addPool(pool string, gpus ...int64) {
	f.Helper()
	apply(f, `{apiVersion: kueue.x-k8s.io/v1beta2, kind: ResourceFlavor, metadata: {name: %s},
 spec: {nodeLabels: {pool: %[1]s}}}`, pool)
	for i, count := range gpus {
		must(f, bed.AddNode(f.Context(), fmt.Sprintf("%s-%d", pool, i), count, map[string]string{"pool": pool}))
	}
	if len(gpus) > 0 {
		f.awaitVerdict(f.pinned("probe", 0, fmt.Sprintf("%s-%d", pool, len(gpus)-1)), "runs")
	}
}

func (f fixture) setQueue(checks []string, flavors ...string) {
	f.Helper()
	each := func(format string, names []string) (list string) {
		for _, name := range names {
			list += fmt.Sprintf(format, name) + ","
		}
		return list
	}
	apply(f, `
apiVersion: kueue.x-k8s.io/v1beta2
kind: ClusterQueue
metadata: {name: %s}
spec:
  namespaceSelector: {}
  admissionChecksStrategy: {admissionChecks: [%s]}
  resourceGroups: [{coveredResources: [nvidia.com/gpu], flavors: [%s]}]
---
{apiVersion: kueue.x-k8s.io/v1beta2, kind: LocalQueue, metadata: {name: q, namespace: %[1]s},
   spec: {clusterQueue: %[1]s}}`,
		f.name, each("{name: %s}", checks),
		each("{name: %s, resources: [{name: nvidia.com/gpu, nominalQuota: 10000}]}", flavors))
}

func podSpec(gpus int64) corev1.PodSpec {
	limits := corev1.ResourceList{gpu: *resource.NewQuantity(gpus, resource.DecimalSI)}
	return corev1.PodSpec{
		RestartPolicy: corev1.RestartPolicyNever,
		Containers: []corev1.Container{
			{Name: "main", Image: "example.com/train:1", Resources: corev1.ResourceRequirements{Limits: limits}},
		},
	}
}

func newJob(namespace, name string, pods int32, gpus int64) *batchv1.Job {
	return &batchv1.Job{
		TypeMeta:   metav1.TypeMeta{APIVersion: "batch/v1", Kind: "Job"},
		ObjectMeta: metav1.ObjectMeta{Namespace: namespace, Name: name},
		Spec: batchv1.JobSpec{
			Parallelism: &pods, Completions: &pods, Template: corev1.PodTemplateSpec{Spec: podSpec(gpus)},
		},
	}
}

// job returns a Job for the fixture's queue.
func (f fixture) job(name string, pods int32, gpus int64) *batchv1.Job {
	job := newJob(f.name, name, pods, gpus)
	job.Labels = map[string]string{workload.QueueLabel: "q"}
	return job
}

// gang returns a Job for the fixture's queue whose pods must start together.
func (f fixture) gang(name string, pods int32, gpus int64) *batchv1.Job {
	job := f.job(name, pods, gpus)
	job.Annotations = map[string]string{workload.GangAnnotation: "true"}
	return job
}

// joinCohort puts the fixture's queue into a cohort.
func (f fixture) joinCohort(cohort string) {
	f.Helper()
	queue := &kueue.ClusterQueue{ObjectMeta: metav1.ObjectMeta{Name: f.name}}
	must(f, patch(queue, `{"spec":{"cohortName":"`+cohort+`"}}`)(f.Context(), bed.Client))
}

// finish ends a Job's running pods.
func (f fixture) finish(job *batchv1.Job) {
	f.Helper()
	pods, err := f.runningPods(job)
	must(f, err)
	for i := range pods {
		must(f, bed.SetPhase(f.Context(), &pods[i], corev1.PodSucceeded))
	}
}

func (f fixture) runningPods(job *batchv1.Job) ([]corev1.Pod, error) {
	pods, err := f.boundPods(job)
	return slices.DeleteFunc(pods, func(pod corev1.Pod) bool { return pod.Status.Phase == corev1.PodSucceeded }), err
}

func (f fixture) submit(job *batchv1.Job) *batchv1.Job {
	f.Helper()
	must(f, bed.Client.Create(f.Context(), job))
	return job
}

// pinned returns a pod for one node, outside Kueue.
func (f fixture) pinned(name string, gpus int64, node string) *corev1.Pod {
	pod := &corev1.Pod{ObjectMeta: metav1.ObjectMeta{Namespace: f.name, Name: name}, Spec: podSpec(gpus)}
	pod.Spec.NodeName = node
	return pod
}

// occupy takes some of a node's 8 GPUs, and waits until the manager has seen that.
func (f fixture) occupy(node string, gpus int64) *corev1.Pod {
	f.Helper()
	pod := f.pinned("on-"+node, gpus, node)
	must(f, bed.Client.Create(f.Context(), pod))
	probe := newJob(f.name, "probe", 1, 8)
	probe.Spec.Template.Spec.NodeSelector = map[string]string{corev1.LabelHostname: node}
	f.awaitVerdict(probe, "waits")
	return pod
}

func (f fixture) awaitVerdict(object client.Object, verdict string) (last reply) {
	f.Helper()
	until(f, "the webhook says "+verdict, func() error {
		last = send(f.Context(), bed.Credentials, dryRun(object))
		return matches("^willrun: "+verdict, last.String())
	})
	return last
}

func (f fixture) workloadOf(job *batchv1.Job) (*kueue.Workload, error) {
	var list kueue.WorkloadList
	err := bed.Client.List(f.Context(), &list, client.InNamespace(f.name), client.MatchingLabels{
		"kueue.x-k8s.io/job-uid": string(job.UID),
	})
	if err != nil || len(list.Items) == 0 {
		return nil, errors.Join(errors.New("the Job has no Workload"), err)
	}
	return &list.Items[0], nil
}

func (f fixture) awaitWorkload(job *batchv1.Job, what string, check func(*kueue.Workload) error) (w *kueue.Workload) {
	f.Helper()
	until(f, job.Name+" "+what, func() (err error) {
		if w, err = f.workloadOf(job); err != nil {
			return err
		}
		return check(w)
	})
	return w
}

// awaitEntry waits until our entry matches a pattern for "STATE: MESSAGE".
func (f fixture) awaitEntry(job *batchv1.Job, pattern string) *kueue.Workload {
	f.Helper()
	return f.awaitWorkload(job, "is answered", func(w *kueue.Workload) error {
		if entry := admission.FindCheck(w, checkName); entry != nil {
			return matches("^"+pattern, string(entry.State)+": "+entry.Message)
		}
		return errors.New("it has no entry")
	})
}

// awaitRejection waits until Kueue has deactivated the Workload, with our words.
func (f fixture) awaitRejection(job *batchv1.Job, pattern string) *kueue.Workload {
	f.Helper()
	return f.awaitWorkload(job, "is rejected", func(w *kueue.Workload) error {
		evicted := admission.CheckEviction(w)
		if evicted != nil && !admission.IsActive(w) && !admission.HasReservation(w) {
			return matches(pattern, evicted.Message)
		}
		return fmt.Errorf("it is not deactivated: %v", w.Status.AdmissionChecks)
	})
}

// awaitPods waits until so many of a Job's pods have nodes.
func (f fixture) awaitPods(job *batchv1.Job, count int) (bound []corev1.Pod) {
	f.Helper()
	until(f, job.Name+" has its pods on nodes", func() (err error) {
		if bound, err = f.boundPods(job); err == nil && len(bound) != count {
			return fmt.Errorf("%d of %d have", len(bound), count)
		}
		return err
	})
	return bound
}

func (f fixture) boundPods(job *batchv1.Job) ([]corev1.Pod, error) {
	var pods corev1.PodList
	err := bed.Client.List(f.Context(), &pods, client.InNamespace(f.name), client.MatchingLabels{
		batchv1.JobNameLabel: job.Name,
	})
	return slices.DeleteFunc(pods.Items, func(pod corev1.Pod) bool { return pod.Spec.NodeName == "" }), err
}

// awaitEvent looks as "kubectl describe" does, for a pattern of "TYPE REASON: MESSAGE".
func awaitEvent(t testing.TB, about client.Object, pattern string) {
	t.Helper()
	until(t, "there is an event", func() error {
		var events corev1.EventList
		err := bed.Client.List(t.Context(), &events, client.MatchingFields{
			"involvedObject.name": about.GetName(), "involvedObject.uid": string(about.GetUID()),
		})
		var all []string
		for _, event := range events.Items {
			all = append(all, fmt.Sprintf("%s %s: %s", event.Type, event.Reason, event.Message))
		}
		return errors.Join(err, matches("(?-s)"+pattern, strings.Join(all, "\n")))
	})
}

// A reply is what kubectl would print.
type reply struct {
	warnings []string
	err      error
}

func (r *reply) HandleWarningHeaderWithContext(_ context.Context, _ int, _, text string) {
	r.warnings = append(r.warnings, text)
}

func (r reply) String() string {
	if r.err != nil {
		return strings.Join(append(r.warnings, r.err.Error()), "\n")
	}
	return strings.Join(r.warnings, "\n")
}

const allowed, denied = true, false

func (r reply) expect(t testing.TB, outcome bool, pattern string) {
	t.Helper()
	byUs := apierrors.IsForbidden(r.err) && strings.Contains(r.err.Error(), "validate.willrun.dev")
	if outcome == allowed && r.err != nil || outcome == denied && !byUs {
		t.Fatalf("allowed should be %v: %v", outcome, r)
	}
	must(t, matches(pattern, r.String()))
}

type call func(context.Context, client.Client) error

func create(object client.Object, options ...client.CreateOption) call {
	return func(ctx context.Context, c client.Client) error {
		return c.Create(ctx, object.DeepCopyObject().(client.Object), options...)
	}
}

func dryRun(object client.Object) call { return create(object, client.DryRunAll) }

func send(ctx context.Context, as testbed.Credentials, request call) (r reply) {
	config := rest.CopyConfig(as.Config)
	config.WarningHandlerWithContext = &r
	c, err := client.New(config, client.Options{Scheme: bed.Client.Scheme(), Mapper: bed.Client.RESTMapper()})
	r.err = err
	if err == nil {
		r.err = request(ctx, c)
	}
	return r
}

// grant binds a role of one rule to a user, in a namespace, and waits until it counts.
func grant(t testing.TB, namespace, user, group string, resources ...string) {
	t.Helper()
	apply(t, `
{apiVersion: rbac.authorization.k8s.io/v1, kind: Role, metadata: {name: "%[2]s-%[3]s", namespace: %[1]s},
 rules: [{apiGroups: [%[3]q], resources: ["%[4]s"], verbs: ["*"]}]}
---
{apiVersion: rbac.authorization.k8s.io/v1, kind: RoleBinding, metadata: {name: "%[2]s-%[3]s", namespace: %[1]s},
 roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: "%[2]s-%[3]s"},
   subjects: [{kind: User, name: %[2]q}]}`,
		namespace, user, group, strings.Join(resources, `", "`))
	until(t, "the role counts", func() error {
		if !may(t, user, "create", group, resources[0], namespace, "") {
			return errors.New("not yet")
		}
		return nil
	})
}

func may(t testing.TB, user, verb, group, resource, namespace, name string) bool {
	review := &authorizationv1.SubjectAccessReview{Spec: authorizationv1.SubjectAccessReviewSpec{
		User: user, ResourceAttributes: &authorizationv1.ResourceAttributes{
			Verb: verb, Group: group, Resource: resource, Namespace: namespace, Name: name,
		},
	}}
	must(t, bed.Client.Create(t.Context(), review))
	return review.Status.Allowed
}

// revoke takes the verbs on a resource from the manager's ClusterRole, until restore is called or the test ends.
func revoke(t testing.TB, resource string) (restore func()) {
	t.Helper()
	role := &rbacv1.ClusterRole{}
	must(t, bed.Client.Get(t.Context(), client.ObjectKey{Name: "willrun-manager"}, role))
	granted := role.DeepCopy().Rules
	for i := range role.Rules {
		if at := slices.Index(role.Rules[i].Resources, resource); at >= 0 {
			role.Rules[i].Resources[at] = "revoked"
		}
	}
	must(t, bed.Client.Update(t.Context(), role))
	restore = sync.OnceFunc(func() {
		role.Rules = granted
		must(t, bed.Client.Update(context.WithoutCancel(t.Context()), role))
	})
	t.Cleanup(restore)
	return restore
}

func userNamed(t testing.TB, name string) testbed.Credentials {
	t.Helper()
	credentials, err := bed.User(name)
	must(t, err)
	return credentials
}

func patch(object client.Object, merge string) call {
	return func(ctx context.Context, c client.Client) error {
		return c.Patch(ctx, object, client.RawPatch(types.MergePatchType, []byte(merge)))
	}
}
