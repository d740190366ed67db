package admissioncheck

import (
	"context"
	"fmt"
	"strings"
	"time"

	"github.com/go-json-experiment/json"
	corev1 "k8s.io/api/core/v1"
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
			Name: old.Name, State: a.state, LastTransitionTime: metav1.NewTime(now), Message: fmt.Sprintf("%.*s", maxMessage, a.message),
			RequeueAfterSeconds: new(int32(a.delay / time.Second)), PodSetUpdates: a.updates,
		}) || changed
	}
	if !changed {
		return nil
	}
	return &next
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

// activate sets the condition without which Kueue stops every queue that lists the check. It never takes it back.
func (c *Controller) activate(ctx context.Context, check *kueue.AdmissionCheck) error {
	if meta.IsStatusConditionTrue(check.Status.Conditions, kueue.AdmissionCheckActive) {
		return nil
	}
	return applyStatus(ctx, c.Client, check, kueue.AdmissionCheckStatus{Conditions: []metav1.Condition{{
		Type: kueue.AdmissionCheckActive, Status: metav1.ConditionTrue, Reason: "Active", Message: "willrun-manager answers this check",
		ObservedGeneration: check.Generation, LastTransitionTime: metav1.Now(),
	}}})
}

// applyStatus writes by server-side apply. With the UID and version, an answer cannot land on a later reservation.
func applyStatus[Status any](ctx context.Context, c client.Client, object kinds.Object, status Status) error {
	target := &metav1.PartialObjectMetadata{ObjectMeta: metav1.ObjectMeta{
		Namespace: object.GetNamespace(), Name: object.GetName(), UID: object.GetUID(), ResourceVersion: object.GetResourceVersion(),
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
	return c.Status().Patch(ctx, target, client.RawPatch(types.ApplyPatchType, patch), client.FieldOwner(FieldManager), client.ForceOwnership)
}

// announce records a decision where its submitter looks: on the job, and failing that on the Workload.
func (c *Controller) announce(ctx context.Context, w *kueue.Workload, a answer) {
	answers.WithLabelValues(string(a.state), fmt.Sprint(a.doubtful)).Inc()
	klog.FromContext(ctx).Info("Answered", "workload", klog.KObj(w), "state", a.state, "message", a.message)

	eventType := corev1.EventTypeNormal
	if a.doubtful || a.state == kueue.CheckStateRetry || a.state == kueue.CheckStateRejected {
		eventType = corev1.EventTypeWarning
	}
	// The version makes each decision an Event of its own: the recorder would fold those that differ only in their note.
	related := &corev1.ObjectReference{
		APIVersion: kueue.SchemeGroupVersion.String(), Kind: "Workload", Namespace: w.Namespace, Name: w.Name, UID: w.UID, ResourceVersion: w.ResourceVersion,
	}
	regarding := related
	if len(w.OwnerReferences) > 0 {
		owner := w.OwnerReferences[0]
		regarding = &corev1.ObjectReference{APIVersion: owner.APIVersion, Kind: owner.Kind, Namespace: w.Namespace, Name: owner.Name, UID: owner.UID}
	}
	const maxNoteBytes = 1024
	note := strings.ToValidUTF8(a.message[:min(len(a.message), maxNoteBytes)], "")
	c.Recorder.Eventf(regarding, related, eventType, "Preflight"+string(a.state), "Preflight", "%s", note)
}
