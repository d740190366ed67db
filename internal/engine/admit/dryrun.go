package admit

import (
	"encoding/json"
	"errors"
	"net/http"
	"slices"
	"strconv"
	"strings"

	admissionv1 "k8s.io/api/admissionregistration/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/labels"
	utiljson "k8s.io/apimachinery/pkg/util/json"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/willrun/willrun/internal/cluster"
	"github.com/willrun/willrun/internal/diag"
	"github.com/willrun/willrun/internal/kinds"
	"github.com/willrun/willrun/internal/manifest"
	"github.com/willrun/willrun/internal/workload"
)

// Server makes dry runs. The engine asks no server of its own accord: only a command that is told to gives it one.
type Server interface {
	// DryRun sends an object as a create, or with a name as an apply, and returns what would be stored.
	// A refusal is an *errors.StatusError.
	DryRun(kind *kinds.Kind, namespace, name string, object []byte) ([]byte, error)
}

const byServer = "the API server's admission"

// dryRunObject replaces the object by what the server would store.
func (r *request) dryRunObject() {
	s := r.objectSubject()
	if !r.Kind.Is(kinds.Workload) || !s.takesPolicies() || r.JSON == nil || r.Admitted {
		return
	}
	if kind := r.inputThatChangesAdmission(); kind != "" {
		r.notUsed(s, "the checked files change a "+kind+", which the server does not have yet")
		return
	}
	name := ""
	if r.Old != nil {
		name = r.Object.GetName()
	}
	answer, err := r.Server.DryRun(r.Kind, r.Namespace, name, r.JSON)
	if err != nil {
		r.judgeRefusal(s, err, "")
		return
	}
	data, ok := r.readAnswer(s, answer)
	if !ok {
		return
	}
	s.view()
	s.update(data)
	s.actors = []string{byServer}
	r.replaceObject(s)
	r.Admitted, r.serverAnswered = true, true
}

// inputThatChangesAdmission returns the kind of a checked object under which the server would answer otherwise.
func (r *request) inputThatChangesAdmission() string {
	for _, kind := range kinds.All() {
		if kind.Group != admissionv1.GroupName && kind.Kind != "LimitRange" && kind.Kind != "Namespace" {
			continue
		}
		for _, input := range r.Cluster.Inputs(kind) {
			if kind.Kind == "LimitRange" && input.GetNamespace() != r.Namespace ||
				kind.Kind == "Namespace" && input.GetName() != r.Namespace {
				continue
			}
			stored := r.Cluster.Stored(kind, input.GetNamespace(), input.GetName())
			if stored == nil || !isApplied(input, stored) {
				return kind.Kind
			}
		}
	}
	return ""
}

// isApplied reports whether a stored object has every field of a written one.
func isApplied(written, stored kinds.Object) bool {
	form := func(object kinds.Object) map[string]any {
		data := toJSONForm(object)
		data["metadata"] = []any{object.GetLabels(), object.GetAnnotations()}
		delete(data, "apiVersion")
		delete(data, "kind")
		return data
	}
	return equality.Semantic.DeepDerivative(form(written), form(stored))
}

// readAnswer returns what the server would store, without the fields that only a stored object has.
func (r *request) readAnswer(s *subject, answer []byte) (data map[string]any, ok bool) {
	object := s.kind.New()
	if utiljson.Unmarshal(answer, &data) != nil || !manifest.Unmarshal(answer, object) || data["metadata"] == nil {
		r.notUsed(s, "the server's answer does not decode")
		return nil, false
	}
	if s.kind.HasProtobuf() {
		// This drops the fields of a newer server.
		data = toJSONForm(object)
	}
	stored := unstructured.Unstructured{Object: data}
	stored.SetGroupVersionKind(s.kind.GroupVersionKind)
	stored.SetManagedFields(nil)
	delete(data, "status")
	return data, true
}

// dryRunPod sends one pod of a set, and reports whether the server has settled it.
func (r *request) dryRunPod(s *subject) bool {
	// The pod of a set that is known only in part is not what its controller would send.
	if s.set.Partial || s.set.OwnedByOther || r.Kind.Kind == "Workload" {
		return false
	}
	pod := &corev1.Pod{ObjectMeta: *s.set.Template.ObjectMeta.DeepCopy(), Spec: s.set.Template.Spec}
	pod.SetGroupVersionKind(s.kind.GroupVersionKind)
	pod.Namespace, pod.Labels = r.Namespace, labels.Merge(pod.Labels, s.set.Labels)
	controllerOf(r).adopt(pod, r.Object)
	owners := pod.OwnerReferences
	if owners[0].Kind == "" {
		owners[0].APIVersion, owners[0].Kind = r.Kind.ToAPIVersionAndKind()
		owners[0].Controller = new(true)
	}
	// To set this takes a permission on the owner.
	owners[0].BlockOwnerDeletion = nil
	answer, err := r.sendPod(pod)
	why := ""
	if err != nil {
		// A webhook may look the owner up, as Kueue's does, and it does not exist yet.
		withOwner := err
		pod.OwnerReferences = nil
		answer, err = r.sendPod(pod)
		if err != nil && !strings.Contains(withOwner.Error(), "not found") {
			err = withOwner
		} else if err != nil && mentions(strings.ToLower(err.Error()), ownerWords...) {
			why = "the pod was sent without the owner that its controller would give it"
		}
	}
	if err != nil {
		r.judgeRefusal(s, err, why)
		return false
	}
	return r.takePod(s, answer)
}

func (r *request) sendPod(pod *corev1.Pod) ([]byte, error) {
	data, _ := json.Marshal(pod) // It was decoded from JSON.
	return r.Server.DryRun(kinds.For[corev1.Pod](), r.Namespace, "", data)
}

// ownerWords are those by which a refusal says that a pod needs an owner.
var ownerWords = []string{"owner", "controller", "bare", "naked", "standalone", "directly", "unmanaged"}

func mentions(text string, words ...string) bool {
	return slices.ContainsFunc(words, func(word string) bool { return strings.Contains(text, word) })
}

func (r *request) takePod(s *subject, answer []byte) bool {
	data, ok := r.readAnswer(s, answer)
	if !ok {
		return false
	}
	pod, sent := decode(data).Value.(*corev1.Pod), s.pod()
	// Kueue gates what it takes for a plain pod.
	pod.Spec.SchedulingGates = slices.DeleteFunc(pod.Spec.SchedulingGates, func(gate corev1.PodSchedulingGate) bool {
		return strings.HasPrefix(gate.Name, workload.KueuePrefix)
	})
	sent.Labels, sent.Annotations = pod.Labels, pod.Annotations
	pod.ObjectMeta = sent.ObjectMeta
	s.update(toJSONForm(pod))
	s.actors = []string{byServer}
	r.replacePod(s)
	return true
}

func (r *request) notUsed(s *subject, why string) {
	r.ReportAs(dryRunNotUsed, nil, "the dry run does not settle %s: %s", s.noun(), why)
}

// judgeRefusal tells a refusal of the subject from one of the request, and from a fault of the server's.
func (r *request) judgeRefusal(s *subject, err error, why string) {
	text := err.Error()
	has := func(words ...string) bool { return mentions(text, words...) }
	status, answered := errors.AsType[*apierrors.StatusError](err)
	switch {
	case has("cannot create resource", "cannot patch resource") || apierrors.IsUnauthorized(err):
		r.notUsed(s, "no permission to create or patch "+s.kind.FullResource()+" in namespace "+r.Namespace)
	case !answered || status.ErrStatus.Code >= http.StatusInternalServerError || apierrors.IsTooManyRequests(err):
		r.Assume(diag.Assumption{Reason: "the dry run failed: " + safeText(s, err), Weakens: diag.Accepted})
	case has("exceeded quota", "failed quota"):
		r.notUsed(s, "a ResourceQuota holds it back, so the server does not return it")
	case !has("denied the request") && (apierrors.IsNotFound(err) || apierrors.IsAlreadyExists(err) ||
		apierrors.IsConflict(err)), r.namesAnInput(text):
		r.notUsed(s, safeText(s, err))
	case s.isTemplated() && r.refusedByPolicyOnUser(text):
		r.notUsed(s, "a policy refuses the pod from you, and may accept it from its controller")
	default:
		if s.isTemplated() && has("security context constraint", "user ", "users ", "User ") {
			why = "the pod was sent by you, and its controller may be allowed more"
		}
		r.refuse(s, dryRunRefused, causeOf(status), why, "the API server refuses %s: %s", s.noun(), safeText(s, err))
	}
}

// refusedByPolicyOnUser reports whether a refusal is that of a policy which looks at the sender or the owner,
// or that we cannot see.
func (r *request) refusedByPolicyOnUser(text string) bool {
	_, rest, byPolicy := strings.Cut(text, "ValidatingAdmissionPolicy '")
	if !byPolicy {
		return false
	}
	name, _, _ := strings.Cut(rest, "'")
	policy, _ := cluster.Get[admissionv1.ValidatingAdmissionPolicy](r.Cluster.Unrecorded(), "", name)
	if policy == nil {
		r.assume("the ValidatingAdmissionPolicy "+name+" refuses its pods from you, and cannot be read", diag.Starts)
		return true
	}
	spec, _ := json.Marshal(policy.Spec) // It is all text.
	return mentions(string(spec), "userInfo", "authorizer", "ownerReferences")
}

// namesAnInput reports whether a refusal is about an object that is only among the checked files so far.
func (r *request) namesAnInput(text string) bool {
	if !mentions(text, "not found", "was found", "not exist", "unable to find") {
		return false
	}
	for _, kind := range kinds.All() {
		if !kind.Is(kinds.Listed) || kind.Is(kinds.Workload) {
			continue
		}
		for _, input := range r.Cluster.Inputs(kind) {
			if strings.Contains(text, input.GetName()) && r.Cluster.Stored(kind, input.GetNamespace(), input.GetName()) == nil {
				return true
			}
		}
	}
	return false
}

func causeOf(status *apierrors.StatusError) *field.Path {
	if details := status.ErrStatus.Details; details != nil && len(details.Causes) > 0 && details.Causes[0].Field != "" {
		return field.NewPath(details.Causes[0].Field)
	}
	return nil
}

// safeText returns the server's message without the env values and arguments that it may quote, and cut short.
func safeText(s *subject, err error) string {
	const minSecret, maxLength = 4, 500
	text := err.Error()
	var hide func(value any, key string, sensitive bool)
	hide = func(value any, key string, sensitive bool) {
		switch value := value.(type) {
		case map[string]any:
			for name, item := range value {
				hide(item, name, key == "env" && name == "value" || name == "args" || name == "command")
			}
		case []any:
			for _, item := range value {
				hide(item, key, sensitive)
			}
		case string:
			if quoted := strconv.Quote(value); sensitive && len(value) >= minSecret {
				text = strings.NewReplacer(value, "***", quoted[1:len(quoted)-1], "***").Replace(text)
			}
		}
	}
	hide(s.view().Object.Data, "", false)
	text = strings.Join(strings.Fields(text), " ")
	if len(text) > maxLength {
		text = strings.ToValidUTF8(text[:maxLength], "") + "..."
	}
	return text
}
