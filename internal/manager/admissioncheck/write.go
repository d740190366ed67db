package admissioncheck

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"strings"
	"time"

	"github.com/go-json-experiment/json"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/klog/v2"
	"sigs.k8s.io/controller-runtime/pkg/client"
	kueue "sigs.k8s.io/kueue/apis/kueue/v1beta2"

	"github.com/willrun/willrun/admission"
	"github.com/willrun/willrun/internal/kinds"
)

// FieldManager owns what the check writes.
const FieldManager = "willrun"

// maxMessage is in characters, and keeps a message within the 32,768 that an entry may have.
const maxMessage = 4000

// entry is the part of a Workload's entry that is ours. Kueue co-owns its fields, so one that
// is left out would keep its old value: "none" is sent as an empty list, or as 0.
type entry struct {
	Name                kueue.AdmissionCheckReference `json:"name"`
	State               kueue.CheckState              `json:"state"`
	LastTransitionTime  metav1.Time                   `json:"lastTransitionTime"`
	Message             string                        `json:"message"`
	RequeueAfterSeconds *int32                        `json:"requeueAfterSeconds"`
	PodSetUpdates       []kueue.PodSetUpdate          `json:"podSetUpdates"`
}

// answered returns a copy of the Workload with the answer in each of our entries, or nil when they have it already.
func answered(w *kueue.Workload, ours []kueue.AdmissionCheckState, a answer, now time.Time) *kueue.Workload {
	next := *w
	next.Status = *w.Status.DeepCopy()
	changed := false
	for _, old := range ours {
		changed = admission.SetCheck(&next, kueue.AdmissionCheckState{
			Name: old.Name, State: a.state, LastTransitionTime: metav1.NewTime(now),
			Message:             fmt.Sprintf("%.*s", maxMessage, a.message),
			RequeueAfterSeconds: new(int32(a.delay / time.Second)), PodSetUpdates: a.updates,
		}) || changed
	}
	if !changed {
		return nil
	}
	return &next
}

// maxFailingTime is how long all writes may fail before the replica counts as not ready.
const maxFailingTime = 10 * time.Second

// Ready is a health check that fails while no answer can be written.
func (c *Controller) Ready(*http.Request) error {
	if since := c.failingSince.Load(); since != nil && time.Since(*since) > maxFailingTime {
		return errors.New("the API server refuses the answers to Workloads; the log has the cause")
	}
	return nil
}

func (c *Controller) write(ctx context.Context, d decision, names checkNames) {
	err := c.writeEntries(ctx, d.next, entriesOf(d.next, names))
	d.writtenAt, d.failedAt = time.Time{}, time.Time{}
	switch {
	case err == nil:
		d.written, d.writtenAt = d.next, time.Now()
		c.failingSince.Store(nil)
		c.announce(ctx, d.next, d.answer)
	case isUnexpected(ctx, err):
		d.failedAt = time.Now()
		c.failingSince.CompareAndSwap(nil, new(d.failedAt))
		klog.FromContext(ctx).Error(err, "Cannot answer", "workload", klog.KObj(d))
	default:
		// The mirror is about to bring a newer version, and until then there is no use in trying again.
		d.written = d.Workload
	}
}

// isUnexpected is false for an error that only says that the object has changed or gone, or that we are stopping.
func isUnexpected(ctx context.Context, err error) bool {
	return err != nil && !apierrors.IsConflict(err) && !apierrors.IsNotFound(err) && ctx.Err() == nil
}

func (c *Controller) writeEntries(ctx context.Context, w *kueue.Workload, ours []kueue.AdmissionCheckState) error {
	var status struct {
		AdmissionChecks []entry `json:"admissionChecks"`
	}
	for _, e := range ours {
		status.AdmissionChecks = append(status.AdmissionChecks,
			entry{e.Name, e.State, e.LastTransitionTime, e.Message, e.RequeueAfterSeconds, e.PodSetUpdates})
	}
	return applyStatus(ctx, c.Client, w, status)
}

// activeMessage stays in the AdmissionCheck when the manager is gone, so it says what to do then.
const activeMessage = "willrun-manager answers this check. If Workloads stay Pending with no new answer, it is not " +
	`running or not ready: "willrun-manager uninstall" takes the check out of all ClusterQueues and releases them`

// activate sets the condition without which Kueue stops every queue that lists the check. It never takes it back.
func (c *Controller) activate(ctx context.Context, check *kueue.AdmissionCheck) error {
	active := meta.FindStatusCondition(check.Status.Conditions, kueue.AdmissionCheckActive)
	if active != nil && active.Status == metav1.ConditionTrue && active.Message == activeMessage {
		return nil
	}
	return applyStatus(ctx, c.Client, check, kueue.AdmissionCheckStatus{Conditions: []metav1.Condition{{
		Type: kueue.AdmissionCheckActive, Status: metav1.ConditionTrue, Reason: "Active", Message: activeMessage,
		ObservedGeneration: check.Generation, LastTransitionTime: metav1.Now(),
	}}})
}

// applyStatus writes by server-side apply. With the UID and version, an answer cannot land on a later reservation.
func applyStatus[Status any](ctx context.Context, c client.Client, object kinds.Object, status Status) error {
	target := &metav1.PartialObjectMetadata{ObjectMeta: metav1.ObjectMeta{
		Namespace: object.GetNamespace(), Name: object.GetName(),
		UID: object.GetUID(), ResourceVersion: object.GetResourceVersion(),
	}}
	target.SetGroupVersionKind(kinds.Of(object).GroupVersionKind)
	patch, err := json.Marshal(struct {
		metav1.PartialObjectMetadata `json:",inline"`
		Status                       Status `json:"status"`
	}{*target, status})
	if err != nil {
		return err
	}
	// One request that hangs must not hold up the pass.
	ctx, cancel := context.WithTimeout(ctx, 30*time.Second)
	defer cancel()
	return c.Status().Patch(ctx, target, client.RawPatch(types.ApplyPatchType, patch),
		client.FieldOwner(FieldManager), client.ForceOwnership)
}

// announce records a decision where its submitter looks: on the job, and failing that on the Workload.
func (c *Controller) announce(ctx context.Context, w *kueue.Workload, a answer) {
	answers.WithLabelValues(string(a.state), fmt.Sprint(a.doubtful)).Inc()
	klog.FromContext(ctx).Info("Answered", "workload", klog.KObj(w), "state", a.state, "message", a.message)

	eventType := corev1.EventTypeNormal
	if a.doubtful || a.state == kueue.CheckStateRetry || a.state == kueue.CheckStateRejected {
		eventType = corev1.EventTypeWarning
	}
	// The resourceVersion makes each decision its own Event: the recorder merges those that differ only in their note.
	related := &corev1.ObjectReference{
		APIVersion: kueue.SchemeGroupVersion.String(), Kind: "Workload",
		Namespace: w.Namespace, Name: w.Name, UID: w.UID, ResourceVersion: w.ResourceVersion,
	}
	regarding := related
	if len(w.OwnerReferences) > 0 {
		owner := w.OwnerReferences[0]
		regarding = &corev1.ObjectReference{
			APIVersion: owner.APIVersion, Kind: owner.Kind, Namespace: w.Namespace, Name: owner.Name, UID: owner.UID,
		}
	}
	const maxNoteBytes = 1024
	note := strings.ToValidUTF8(a.message[:min(len(a.message), maxNoteBytes)], "")
	c.Recorder.Eventf(regarding, related, eventType, "Preflight"+string(a.state), "Preflight", "%s", note)
}
