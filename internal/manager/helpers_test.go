//go:build integration

package manager_test

import (
	"context"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	authorizationv1 "k8s.io/api/authorization/v1"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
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

// begin empties the cluster, and puts a policy in force.
func begin(t testing.TB, policy string) {
	t.Helper()
	must(t, bed.Wipe(t.Context()))
	if active := setPolicy(t, policy); active.Status != metav1.ConditionTrue {
		t.Fatal(active.Message)
	}
	addCheck(t, checkName, "willrun.dev/preflight")
}

func addCheck(t testing.TB, name, controller string) {
	t.Helper()
	apply(t, "{apiVersion: kueue.x-k8s.io/v1beta2, kind: AdmissionCheck, metadata: {name: %s}, spec: {controllerName: %s}}", name, controller)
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
		if active = meta.FindStatusCondition(policy.Status.Conditions, v1alpha1.PolicyActive); active == nil || active.ObservedGeneration != policy.Generation {
			return errors.New("it is out of date")
		}
		return nil
	})
	return active
}

// An arena is a namespace with its own nodes, flavor and queue, all of one name. The queue has quota for everything.
type arena struct {
	testing.TB
	name string
}

// newArena makes a node for each number of GPUs. They are named NAME-0 and so on.
func newArena(t testing.TB, name string, gpus ...int64) arena {
	t.Helper()
	a := arena{t, name}
	must(t, bed.AddNamespace(t.Context(), name, nil))
	a.addPool(name, gpus...)
	a.setQueue([]string{checkName}, name)
	return a
}

// addPool makes nodes and their flavor, and waits until the manager has seen the nodes.
func (a arena) addPool(pool string, gpus ...int64) {
	a.Helper()
	apply(a, "{apiVersion: kueue.x-k8s.io/v1beta2, kind: ResourceFlavor, metadata: {name: %s}, spec: {nodeLabels: {pool: %[1]s}}}", pool)
	for i, count := range gpus {
		must(a, bed.AddNode(a.Context(), fmt.Sprintf("%s-%d", pool, i), count, map[string]string{"pool": pool}))
	}
	if len(gpus) > 0 {
		a.awaitVerdict(a.pinned("probe", 0, fmt.Sprintf("%s-%d", pool, len(gpus)-1)), "runs")
	}
}

func (a arena) setQueue(checks []string, flavors ...string) {
	a.Helper()
	each := func(format string, names []string) (list string) {
		for _, name := range names {
			list += fmt.Sprintf(format, name) + ","
		}
		return list
	}
	apply(a, `
apiVersion: kueue.x-k8s.io/v1beta2
kind: ClusterQueue
metadata: {name: %s}
spec:
  namespaceSelector: {}
  admissionChecksStrategy: {admissionChecks: [%s]}
  resourceGroups: [{coveredResources: [nvidia.com/gpu], flavors: [%s]}]
---
{apiVersion: kueue.x-k8s.io/v1beta2, kind: LocalQueue, metadata: {name: q, namespace: %[1]s}, spec: {clusterQueue: %[1]s}}`,
		a.name, each("{name: %s}", checks), each("{name: %s, resources: [{name: nvidia.com/gpu, nominalQuota: 10000}]}", flavors))
}

func podSpec(gpus int64) corev1.PodSpec {
	limits := corev1.ResourceList{gpu: *resource.NewQuantity(gpus, resource.DecimalSI)}
	return corev1.PodSpec{
		RestartPolicy: corev1.RestartPolicyNever,
		Containers:    []corev1.Container{{Name: "main", Image: "example.com/train:1", Resources: corev1.ResourceRequirements{Limits: limits}}},
	}
}

func newJob(namespace, name string, pods int32, gpus int64) *batchv1.Job {
	return &batchv1.Job{
		TypeMeta:   metav1.TypeMeta{APIVersion: "batch/v1", Kind: "Job"},
		ObjectMeta: metav1.ObjectMeta{Namespace: namespace, Name: name},
		Spec:       batchv1.JobSpec{Parallelism: &pods, Completions: &pods, Template: corev1.PodTemplateSpec{Spec: podSpec(gpus)}},
	}
}

// job returns a Job for the arena's queue.
func (a arena) job(name string, pods int32, gpus int64) *batchv1.Job {
	job := newJob(a.name, name, pods, gpus)
	job.Labels = map[string]string{workload.QueueLabel: "q"}
	return job
}

func (a arena) submit(job *batchv1.Job) *batchv1.Job {
	a.Helper()
	must(a, bed.Client.Create(a.Context(), job))
	return job
}

// pinned returns a pod for one node, outside Kueue.
func (a arena) pinned(name string, gpus int64, node string) *corev1.Pod {
	pod := &corev1.Pod{ObjectMeta: metav1.ObjectMeta{Namespace: a.name, Name: name}, Spec: podSpec(gpus)}
	pod.Spec.NodeName = node
	return pod
}

// occupy takes some of a node's 8 GPUs, and waits until the manager has seen that.
func (a arena) occupy(node string, gpus int64) *corev1.Pod {
	a.Helper()
	pod := a.pinned("on-"+node, gpus, node)
	must(a, bed.Client.Create(a.Context(), pod))
	probe := newJob(a.name, "probe", 1, 8)
	probe.Spec.Template.Spec.NodeSelector = map[string]string{corev1.LabelHostname: node}
	a.awaitVerdict(probe, "waits")
	return pod
}

func (a arena) awaitVerdict(object client.Object, verdict string) (last reply) {
	a.Helper()
	until(a, "the webhook says "+verdict, func() error {
		last = send(a.Context(), bed.Credentials, dryRun(object))
		return matches("^willrun: "+verdict, last.String())
	})
	return last
}

func (a arena) workloadOf(job *batchv1.Job) (*kueue.Workload, error) {
	var list kueue.WorkloadList
	err := bed.Client.List(a.Context(), &list, client.InNamespace(a.name), client.MatchingLabels{"kueue.x-k8s.io/job-uid": string(job.UID)})
	if err != nil || len(list.Items) == 0 {
		return nil, errors.Join(errors.New("the Job has no Workload"), err)
	}
	return &list.Items[0], nil
}

func (a arena) awaitWorkload(job *batchv1.Job, what string, check func(*kueue.Workload) error) (w *kueue.Workload) {
	a.Helper()
	until(a, job.Name+" "+what, func() (err error) {
		if w, err = a.workloadOf(job); err != nil {
			return err
		}
		return check(w)
	})
	return w
}

// awaitEntry waits until our entry matches a pattern for "STATE: MESSAGE".
func (a arena) awaitEntry(job *batchv1.Job, pattern string) *kueue.Workload {
	a.Helper()
	return a.awaitWorkload(job, "is answered", func(w *kueue.Workload) error {
		if entry := admission.FindCheck(w, checkName); entry != nil {
			return matches("^"+pattern, string(entry.State)+": "+entry.Message)
		}
		return errors.New("it has no entry")
	})
}

// awaitRejection waits until Kueue has deactivated the Workload, with our words.
func (a arena) awaitRejection(job *batchv1.Job, pattern string) *kueue.Workload {
	a.Helper()
	return a.awaitWorkload(job, "is rejected", func(w *kueue.Workload) error {
		if evicted := admission.CheckEviction(w); evicted != nil && !admission.IsActive(w) && !admission.HasReservation(w) {
			return matches(pattern, evicted.Message)
		}
		return fmt.Errorf("it is not deactivated: %v", w.Status.AdmissionChecks)
	})
}

// awaitPods waits until so many of a Job's pods have nodes.
func (a arena) awaitPods(job *batchv1.Job, count int) (bound []corev1.Pod) {
	a.Helper()
	until(a, job.Name+" has its pods on nodes", func() (err error) {
		if bound, err = a.boundPods(job); err == nil && len(bound) != count {
			return fmt.Errorf("%d of %d have", len(bound), count)
		}
		return err
	})
	return bound
}

func (a arena) boundPods(job *batchv1.Job) ([]corev1.Pod, error) {
	var pods corev1.PodList
	err := bed.Client.List(a.Context(), &pods, client.InNamespace(a.name), client.MatchingLabels{batchv1.JobNameLabel: job.Name})
	return slices.DeleteFunc(pods.Items, func(pod corev1.Pod) bool { return pod.Spec.NodeName == "" }), err
}

// awaitEvent looks as "kubectl describe" does, for a pattern of "TYPE REASON: MESSAGE".
func awaitEvent(t testing.TB, about client.Object, pattern string) {
	t.Helper()
	until(t, "there is an event", func() error {
		var events corev1.EventList
		err := bed.Client.List(t.Context(), &events, client.MatchingFields{"involvedObject.name": about.GetName(), "involvedObject.uid": string(about.GetUID())})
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
	if byUs := apierrors.IsForbidden(r.err) && strings.Contains(r.err.Error(), "validate.willrun.dev"); outcome == allowed && r.err != nil || outcome == denied && !byUs {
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
	if r.err = err; err == nil {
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
 roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: "%[2]s-%[3]s"}, subjects: [{kind: User, name: %[2]q}]}`,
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
		User: user, ResourceAttributes: &authorizationv1.ResourceAttributes{Verb: verb, Group: group, Resource: resource, Namespace: namespace, Name: name},
	}}
	must(t, bed.Client.Create(t.Context(), review))
	return review.Status.Allowed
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
